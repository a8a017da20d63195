import pytest

from affray.errors import Invalid
from tests.importers.helpers import figures, only


@pytest.mark.parametrize(
    ("name", "printed", "weapon"),
    [
        (
            "Maud Lenoir",
            "FOR 45 CON 65 TAI 55 DEX 70\nPV 12\nAttaques\n"
            "Tisonnier 35% (17/7), dégâts 1D6\nEsquive 30% (15/6)",
            "Tisonnier",
        ),
        (
            "Jutta Brenner",
            "ST 45 KO 65 GR 55 GE 70\nTP 12\nAngriffe\n"
            "Schürhaken 35% (17/7), Schaden 1W6\nAusweichen 30% (15/6)",
            "Schürhaken",
        ),
        (
            "Inés Varela",
            "FUE 45 CON 65 TAM 55 DES 70\nPV 12\nAtaques\nAtizador 35% (17/7), daño 1D6\nEsquivar 30% (15/6)",
            "Atizador",
        ),
    ],
    ids=["French", "German", "Spanish"],
)
def test_labels_may_be_in_another_language(name, printed, weapon):
    read = only(f"{name}\n{printed}")
    assert figures(read.sheet) == [name, 45, 65, 55, 70, 12]
    assert read.sheet["weapons"] == [{"name": weapon, "damage": "1d6", "chance": 35}]
    assert (read.sheet["skills"], read.not_understood) == ({"Dodge": 30}, [])


def test_japanese_skills_get_their_english_names():
    sheet = only(
        "灯台守\nSTR 10 CON 9 SIZ 13 DEX 16\n耐久力 11 装甲:1\n技能\n目星 70%、回避 32%、聞き耳 55%"
    ).sheet
    assert (figures(sheet), sheet["natural_armor"]) == (["灯台守", 10, 9, 13, 16, 11], 1)
    assert sheet["skills"] == {"Spot Hidden": 70, "Dodge": 32, "Listen": 55}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "Italian",
            "Nino Ferri\nFOR 45 COS 65 TAG 55 DES 70 INT 50\nPF 12\nRissa 35%, danno 1D3\nSchivare 30%",
        ),
        (
            "Portuguese",
            "Rui Paiva\nFOR 45 CON 65 TAM 55 DES 70 INT 50\nPV 12 Corpo 0\nLutar 35%, dano 1D3\nEsquivar 30%",
        ),
        (
            "Polish",
            "Olek Wrona\nS 45 KON 65 BC 55 ZR 70 INT 50\nPW 12\nBijatyka 35%, obrażenia 1K3\nUnik 30%",
        ),
        ("Chinese", "王守灯\n力量 45 体质 65 体型 55 敏捷 70\n生命值 12\n闪避 30%"),
        ("another language", "Пётр Лосев\nСИЛ 45 ВЫН 65 ТЕЛ 55 ЛВК 70\nПЗ 12\nДрака 35%, урон 1D3"),  # noqa: RUF001
        (
            "another language",
            "Bodor Imre\nERŐ 45 ÁLL 65 MÉR 55 ÜGY 70 INT 50\nÉP 12\nKözelharc 35%, sebzés 1D3",
        ),
    ],
    ids=["Italian", "Portuguese", "Polish", "Chinese", "Russian", "Hungarian"],
)
def test_any_other_language_is_refused(language, text):
    with pytest.raises(Invalid, match=f"seems to be in {language}, and only English"):
        only(text)


@pytest.mark.parametrize(
    "printed",
    [
        "STR 9 CON 13 SIZ 11 DEX 14 HP 12\nArmor: none, but firearms do only 1 point of damage.",
        "FOR 9 CON 13 TAI 11 DEX 14 PV 12\nArmure : les armes à feu n'infligent qu'1 point de dégâts.",
        "ST 9 KO 13 GR 11 GE 14 TP 12\nPanzerung: Schusswaffen verursachen nur 1 Punkt Schaden.",
        "FUE 9 CON 13 TAM 11 DES 14 PV 12\nArmadura: las armas de fuego solo causan 1 punto de daño.",
        "STR 9 CON 13 SIZ 11 DEX 14 耐久力 12\n装甲:火器は1ポイントのダメージしか与えない。",
    ],
    ids=["English", "French", "German", "Spanish", "Japanese"],
)
def test_only_one_point_is_neither_the_minimum_nor_armor(printed):
    sheet = only(f"Shambler\n{printed}").sheet
    assert (sheet.get("resists"), sheet.get("natural_armor")) == ({"firearms": "one point"}, None)
