"""What armor stops of a blow, and the blunt trauma of that."""

from collections.abc import Iterator
from math import floor

from affray.api import (
    Aside,
    AtLeast,
    Base,
    Combatant,
    Event,
    Fight,
    OfBoth,
    OfTarget,
    Story,
    Term,
    Times,
    Total,
    terms,
)
from affray_plugins.armor.pieces import Options, outfit_of
from affray_plugins.combat.api import Absorbed, Blow, BluntTrauma, Layer, LayerSP, absorb, layers


class ArmorChecked(Event):
    type = "armor_check"
    style = "working"
    who: OfBoth[Combatant | None]
    target: OfTarget[Combatant]
    armor: OfTarget[str]
    sp: OfBoth[Total]
    stopped: OfTarget[int]
    through: OfBoth[int]
    blunt: OfBoth[Total]
    btm: Aside[int]

    def story(self) -> Story:
        if self.armor:
            if len(self.sp.terms) > 1:
                yield "SP {sp} ({sp:terms}). "
            yield "{armor} stops {stopped}"
            yield ", {through} gets through" if self.through == 1 else ", {through} get through"
            if self.stopped and self.btm:
                yield ", blunt trauma {blunt:sum}"
            yield "."


@layers
def at_the_spot(fight: Fight, blow: Blow) -> list[Layer]:
    worn = outfit_of(fight, blow.target).layers[blow.part]
    return [layer for layer, piece in worn if not piece or piece.stops(blow.kind)]


@absorb
def stop(fight: Fight, blow: Blow) -> Absorbed:
    target, options = blow.target, fight.options(Options)
    each = [
        fight.total(LayerSP(blow, layer), Base(layer.sp, layer.name, target), AtLeast(0, "worn through"))
        for layer in blow.layers
    ]
    secret = any(layer.secret for layer in each)
    if len(each) > 1 and options.layering == "best":
        each = [max(each, key=lambda layer: layer.exact)]
    # Layers keep their fractions, and only their sum is rounded.
    sp = each[0].value if len(each) == 1 else floor(sum([layer.exact for layer in each]))
    stopped = min(blow.raw, sp)
    btm = blow.btm if options.blunt_trauma else 0
    felt = Base(stopped // btm, f"{stopped}/{btm}") if btm else Base(0, "none")
    blunt = fight.total(BluntTrauma(blow), felt)
    names = " with ".join([layer.terms[0].label for layer in each])
    working = Total(sp, [term for layer in each for term in layer.terms], sp, 1, secret)
    fight.emit(ArmorChecked(blow.who, target, names, working, stopped, blow.raw - stopped, blunt, btm))
    return Absorbed(sp, stopped, blunt.value)


@terms
def trauma_plate(fight: Fight, quantity: BluntTrauma) -> Iterator[Term]:
    target = quantity.blow.target
    plate = outfit_of(fight, target).plate
    if (
        plate
        and plate.blunt_passed is not None
        and quantity.blow.part == "chest"
        and plate.stops(quantity.blow.kind)
    ):
        yield Times(plate.blunt_passed, plate.name, target)
