// The page's own types, and its short names for those of types.d.ts.

// biome-ignore lint/suspicious/noExplicitAny: rules declare their own keys, so only the server knows these
type Value = any;
type Data = Record<string, Value>;
type Child = Node | string | number | false | null | undefined | Child[];

type Role = Wire.Snapshot["role"];
type State = Wire.StateView;
type Card = Wire.Card;
type Widget = NonNullable<Card["panels"]>[string][number];
type Question = Wire.QuestionView;
type Told = Wire.EventView;
type Term = Wire.PreviewTotal["terms"][number];
type Forms = Wire.Forms;
type Rule = Wire.RuleForm;
type Offer = Wire.Offer;
type BodyMap = Wire.BodyMap;
type Estimate = Wire.Estimate;
type Bar = Wire.Bar;
type Simulation = Wire.Simulation;

/** An entry of the story. One that comes in an update cannot be struck yet. */
type Entry = Omit<Wire.StoryEntry, "struck"> & { struck?: boolean };

/** The keys of a request. */
type Details<Name> = Omit<Extract<Wire.Request["request"], { ask: Name }>, "ask">;

/** As much of JSON Schema as forms are built from. */
interface Schema {
	type?: string | string[];
	anyOf?: Schema[];
	enum?: (string | number)[];
	examples?: string[];
	format?: string;
	description?: string;
	default?: Value;
	minimum?: number;
	maximum?: number;
	items?: Schema;
	properties?: Record<string, Schema>;
	additionalProperties?: Schema | boolean;
	required?: string[];
	"x-table"?: string;
	"x-keys"?: string;
	"x-keeper"?: boolean;
	"x-maximum"?: boolean;
	"x-suggesting"?: string[];
	"x-shown"?: string;
	"x-tap"?: [verb: string, key: string];
	"x-between"?: string;
	"x-unit"?: string;
	"x-front"?: string[];
	"x-with"?: string[];
	"x-offered"?: boolean;
	"x-taps"?: [value: Value, label: string][];
	"x-stored"?: Value;
	"x-outcome"?: boolean;
	"x-ready"?: Record<string, Data>;
	"x-writing"?: string;
}

/** A part of a form. `read` gives undefined if it was left blank. */
interface Control {
	node: HTMLElement;
	read(): Value;
}
