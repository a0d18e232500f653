"""The words that come and go around a name, and the few synonyms that everybody knows."""

from collections.abc import Iterator, Sequence

# Each line holds words that are interchangeable in a name, under the kind of thing that they make it.
_CLASSES = {
    "person": """king queen emperor empress tsar czar kaiser sultan pharaoh shah caliph
        prince princess duke duchess count countess baron baroness baronet earl viscount marquis lord lady sir dame
        pope saint cardinal bishop archbishop reverend rabbi ayatollah
        president senator chancellor chairman governor
        general admiral captain colonel
        doctor professor mister mrs""",
    "event": """battle siege
        treaty peace accord accords agreement pact
        war wars conflict
        revolution rebellion revolt uprising rising mutiny insurrection
        scandal affair incident crisis controversy
        disaster accident catastrophe
        massacre shooting shootings killings""",
    "place": """republic federal federation commonwealth
        empire kingdom dynasty caliphate sultanate khanate shogunate civilization culture
        island islands isle
        mount mountain mountains range
        desert
        strait straits""",
    "water": """river
        lake
        sea ocean""",
    "": """family house clan dynasty
        people peoples tribe
        language
        party
        group gang faction movement school
        act law
        law effect principle rule theorem equation equations relation formula
        theory hypothesis model
        constant number no
        experiment
        reaction process cycle synthesis
        company corporation inc
        university college
        disease syndrome disorder""",
}


def _classes() -> Iterator[tuple[str, frozenset[str]]]:
    for kind, lines in _CLASSES.items():
        for line in lines.splitlines():
            yield kind, frozenset(line.split())


KIND_MADE_BY = {word: kind for kind, words in reversed(list(_classes())) for word in words}
TITLES = frozenset(word for word, kind in KIND_MADE_BY.items() if kind == "person")
KINDS = frozenset(KIND_MADE_BY) - TITLES
# These name a thing apart from the one that they follow: the Munich Agreement isn't Munich,
# unless the question asks for such a thing.
NAME_ANOTHER = frozenset(
    """war wars peace accord accords agreement pact conflict rising scandal affair incident crisis
    controversy disaster accident catastrophe massacre shooting shootings killings range house rule
    relation formula hypothesis model cycle synthesis college culture""".split()
)
# More nouns that say what sort of thing it is. They only count towards what may be left out.
SORTS = frozenset(
    """acid age algorithm amendment basilica bay bond book campaign canal canyon cathedral cave cell
    chapel church city club code colony conference congress convention council county crusade day
    diagram distribution duchy era festival force forest function gland gospel gulf hormone industry
    institute invasion kinase machine method mission mode museum music national operation order
    palace paradox parable peninsula period plan plateau principality problem program project
    protein province radiation scale sequence series society state states suite system team
    technique temple territory test union valley virus vitamin""".split()
)
# What comes before "of" in a formal name: the Republic of Peru, the Epic of Gilgamesh.
STATES = frozenset(
    """republic kingdom commonwealth federation confederation union principality duchy sultanate
    emirate state province colony city""".split()
)
STYLES = STATES | frozenset(
    """empire caliphate khanate territory island isle gulf bay strait
    straits sea house dynasty order battle siege treaty peace council congress diet edict book epic
    gospel epistle parable tale story tragedy saga adventures case university election count duke earl marquis marquess
    baron law laws principle theory feast festival cathedral basilica""".split()
)
FOREIGN_ARTICLES = frozenset("le la les el il los las der die das".split())
# Without one of these, what is left is another answer.
DECISIVE = frozenset("flat sharp minus root over not non anti".split())
FATHERS = frozenset("ibn bin bint ben".split())
PARTICLES = frozenset(
    "de la le du da di del della von van der den ter y al el ibn bin abu abd din".split()
)
GENERATIONS = frozenset(["junior", "senior"])
# A name that starts with one of these is a place or a thing, whose last word isn't enough.
NOT_GIVEN_NAMES = frozenset(
    """the a an north south east west northern southern eastern western central new old great
    united holy little big upper lower black white red blue green golden san santa los las saint
    fort port cape""".split()
)
# East Asian family names, which come first, and the few first names that people are known by.
ENOUGH_FIRST = frozenset(
    """mao deng zhou sun chiang xi hu jiang li du zheng cao liu wang zhang chen lu qin yuan kim park ho
    ngo ban ai tokugawa toyotomi oda minamoto murasaki sei dante galileo leonardo michelangelo raphael
    rembrandt napoleon tycho saddam elvis snorri giotto""".split()
)
# The middle names that alone tell two well-known people apart, with their last name.
NAMESAKES = frozenset(
    [
        ("quincy", "adams"),
        ("herbert", "bush"),
        ("h", "bush"),
        ("christian", "bach"),
        ("sebastian", "bach"),
    ]
)

SYNONYMS = [
    group.split(", ")
    for group in """United States of America, United States, USA, US, America
        United Kingdom of Great Britain and Northern Ireland, United Kingdom, UK, Great Britain, Britain
        Soviet Union, USSR, Union of Soviet Socialist Republics
        Netherlands, Holland
        Myanmar, Burma
        Czech Republic, Czechia
        Ivory Coast, Cote d'Ivoire
        Eswatini, Swaziland
        Turkey, Turkiye
        East Timor, Timor-Leste
        World War I, Great War
        Jesus Christ, Jesus of Nazareth, Jesus, Christ
        Quran, Koran
        Hanukkah, Chanukah
        Taoism, Daoism
        Muhammad, Mohammed
        Mohandas Gandhi, Mahatma Gandhi
        Zedong, Tse-tung
        tsar, czar
        cello, violoncello
        piano, pianoforte
        car, automobile
        airplane, aircraft
        railroad, railway
        television, TV
        telephone, phone
        bicycle, bike
        film, movie
        photograph, photo
        examination, exam
        mathematics, math, maths
        logarithm, log
        corn, maize
        autumn, fall
        mother, mom, mum
        father, dad
        grandmother, grandma
        grandfather, grandpa
        child, kid""".replace("        ", "").splitlines()
]

SYMBOLS = dict(
    pair.split(":")
    for pair in """hydrogen:H helium:He lithium:Li beryllium:Be boron:B carbon:C nitrogen:N oxygen:O
    fluorine:F neon:Ne sodium:Na magnesium:Mg aluminum:Al aluminium:Al silicon:Si phosphorus:P sulfur:S
    chlorine:Cl argon:Ar potassium:K calcium:Ca titanium:Ti vanadium:V chromium:Cr manganese:Mn iron:Fe
    cobalt:Co nickel:Ni copper:Cu zinc:Zn gallium:Ga germanium:Ge selenium:Se bromine:Br krypton:Kr
    ruthenium:Ru rhodium:Rh palladium:Pd silver:Ag cadmium:Cd tin:Sn antimony:Sb iodine:I xenon:Xe
    cesium:Cs barium:Ba tungsten:W osmium:Os iridium:Ir platinum:Pt gold:Au mercury:Hg lead:Pb bismuth:Bi
    polonium:Po radon:Rn radium:Ra thorium:Th uranium:U plutonium:Pu""".split()
)


def are_interchangeable(first: str, second: str) -> bool:
    return any(first in words and second in words for _, words in _classes())


def with_synonyms(names: Sequence[str]) -> list[str]:
    given = {name.casefold() for name in names}
    groups = (group for group in SYNONYMS if any(name.casefold() in given for name in group))
    return [*names, *(name for group in groups for name in group)]
