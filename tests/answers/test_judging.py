"""The cases are model-written, in the manner of real answer lines. {x} is bold and underlined."""

import csv
from pathlib import Path

import pytest
from answer_lines import line

from quizmind import judge
from quizmind.answers.lines import parse_line
from quizmind.text.words import words

# The line, then what is accepted, prompted and rejected, each separated by "|".
CASES = [
    ("Antonín {Dvořák}", "dvorak|Antonin Dvorak|A. Dvorak|Dvorak, Antonin|dvorac", "", "Antonin|D|Josef Dvorak|Dvorak or Smetana|Dvorak Smetana|not Dvorak"),
    ("Nikolai {Rimsky-Korsakov}", "rimsky korsakov|rimskykorsakov|Rimski-Korsakoff", "", "Rimsky"),
    ("{St. Petersburg} [or {Petrograd}]", "Saint Petersburg|st petersberg|petrograd", "", "Petersburg|St. Paul"),
    ("{Mount Everest}", "Mt. Everest", "", ""),
    ("The {Great Gatsby}", "great gatsby|The Great Gatsby", "", "the|Gatsby|great"),
    ("{Henry VIII} [prompt on <u>Henry</u>]", "henry 8|Henry the Eighth|King Henry the 8th", "Henry", "Henry VII|Henry 7|VIII|Henry VIII or Henry VII"),
    ("{World War II}", "ww2|WWII|second world war|world war two", "", "world war 1|WWI|world war iii"),
    ("{1984}", "nineteen eighty-four", "", "1948|198"),
    ("{One Hundred Years of Solitude}", "100 years of solitude", "", "1000 years of solitude"),
    ("{Twenty-First} Amendment", "21st amendment|21", "", "first amendment|20th"),
    ("{-1}", "negative one|minus 1", "", "1"),
    ("{3/4} time", "three four|3/4", "", "4/3|34"),
    ("Republic of {Iraq}", "iraq", "", "Iran|Iraq, Iran|Iraq/Iran|Republic"),
    ("{Austria}", "Republic of Austria", "", "Australia|Austria-Hungary"),
    ("{Iceland}", "", "", "Ireland"),
    ("{Niger}", "", "", "Nigeria"),
    ("{Virginia}", "virgina", "", "West Virginia"),
    ("Édouard {Manet}", "manet", "", "Monet"),
    ("{Roman} Empire", "roman|the Roman empire", "", "Roman Republic|Holy Roman Empire"),
    ("{alkene}s", "alkene|alkenes", "", "alkanes|alkynes"),
    ("{nitrate}", "nitrates", "", "nitrite|nitride"),
    ("{hyperthyroidism}", "hyperthyriodism", "", "hypothyroidism"),
    ("{mitochondria}", "mitochondrion|mitocondria|mitochondira", "", "mitosis"),
    ("{wolves}", "wolf", "", ""),
    ("{matrices}", "matrix", "", ""),
    ("{organ}s", "organ", "", "organism|organic"),
    ("{swim}ming", "swim|swimming|swims", "", "swine"),
    ("Pyotr {Tchaikovsky}", "chaikovski|Tschaikowsky", "", ""),
    ("{Shakespeare}", "shakespear|Shakspeare", "", ""),
    ("{t} [accept {t}-test]", "t|T test", "", "z"),
    ("{X}-rays", "x|xrays|x ray", "", "rays|gamma rays"),
    ("vitamin {A}", "A|vitamin a", "", "vitamin C|vitamin"),
    ("{A minor}", "a minor", "", "minor|A major"),
    ("{C++}", "c plus plus", "", "C|C#"),
    ("{F}ranklin {D}elano {Roosevelt} [prompt on <u>Roosevelt</u>]", "FDR|F. D. Roosevelt|Franklin D. Roosevelt", "Roosevelt", "Theodore Roosevelt|F"),
    ("{U}nited {K}ingdom", "UK|U.K.|united kingdom", "", "u|united"),
    ("{NATO}", "N.A.T.O.|North Atlantic Treaty Organization", "", "NAFTA"),
    ("J. R. R. {Tolkien}", "JRR Tolkien|tolkein", "", ""),
    ("{Mao} Zedong", "Zedong Mao|Mao", "", "Zedong"),
    ("{Jay} {Gatsby} [accept either]", "Jay|Gatsby|Jay Gatsby", "", "Daisy"),
    ("{Romulus} AND {Remus} [prompt on partial answers]", "Remus and Romulus|romulus & remus|romulus, remus", "Remus", "Romulus and Numa"),
    ("{France} AND {Spain} [accept {España} in place of “Spain”]", "France and Espana", "Espana|France", "France and Italy"),
    ("turning {lead into gold}", "lead into gold", "", "gold into lead"),
    ("{Congo} [do not accept “Democratic Republic of the Congo”; accept Republic of the {Congo}]", "Congo|Republic of the Congo", "", "Democratic Republic of the Congo"),
    ("{Time Machine} [reject “The Time Machine”]", "time machine", "", "the time machine"),
    ("{Yukon} Territory [reject “Yukon Territories”]", "Yukon territory|Yukon", "", "Yukon Territories"),
    ("{cello} [prompt on <u>strings</u>, but do not accept “strings” or “viola”]", "cellos", "", "viola"),
    ("{comet}s [accept {Halley}, {Encke}, or {Hale-Bopp}; anti-prompt on <u>Kreutz</u>] (The probe was Giotto.)", "Encke|hale bopp|Halley's comet", "Kreutz", "Giotto|probe"),
    ("{Jacobin}s or the {Mountain}", "jacobin|mountain", "", ""),
    ("Johann Wolfgang von {Goethe} (“GUR-tuh”) &lt;Lit, AB&gt;", "goethe|von Goethe", "", "gur tuh|Lit"),
    ("Toni Morrison [or Chloe Wofford]", "Morrison|Wofford|toni morrison", "Toni", "Jim Morrison"),
    ("Henry Clay [prompt on Clay]", "Henry Clay", "Clay", ""),
    ("South Carolina", "south carolina", "", "Carolina|North Carolina"),
    ("Battle of Hastings (accept Senlac Hill)", "Hastings|Senlac Hill", "", "battle|Battle of Hull"),
    ("Elizabeth I", "Elizabeth the First|queen elizabeth 1", "Elizabeth", "Elizabeth II"),
    ("angular momentum [do not accept or prompt on “momentum” or “linear momentum”]", "angular momentum", "", "momentum|linear momentum"),
    ("(Ferdinand Victor) Eugène Delacroix", "Delacroix", "", "Victor"),
    ("Paris; accept Lutetia", "paris|lutetia", "", "accept"),
    ("dreams [or word forms; accept answers like nightmares; prompt on sleep, rest or naps]", "dreaming|nightmare", "nap|rest", "word forms|answers"),
    ("Achebe's first novel [accept <i>Things Fall Apart</i>] (He would not accept the prize.)", "things fall apart", "", "the prize|fall apart"),
    ("War and Peace [or Voyna i mir]", "war & peace", "", "peace"),
    ("Hudson Bay", "", "", "Hudson River"),
    ("{cytosine}", "", "", "cytokine"),
    ("The Sound and the Fury", "sound and the fury", "", "the fury and the sound"),
    ("Lewis and Clark", "Clark and Lewis|Meriwether Lewis and William Clark", "Lewis", "Lewis and Martin"),
    ("Lewis and Clark [do not accept or prompt on partial answers]", "", "", "Lewis"),
    ("Shia Islam [need more on Islam]", "", "Islam", "Sunni Islam"),
    ("Nikita {Khrushchev}", "kruschev", "", ""),
    ("Muammar Gaddafi", "qaddafi", "", ""),
    ("Francisco Franco", "franco|Francisco Franco y Bahamonde", "", "France"),
    ("Joan Miró i Ferrà", "miro|Joan Miro|joan miro i ferra", "", "Ferra"),
    ("Antoni {Gaudí}", "Antoni Gaudi i Cornet", "", ""),
    ("{Beethoven}", "Ludwig van Beethoven", "", ""),
    ("Napoleon", "Napoleon Bonaparte", "", "Louis Napoleon"),
    ("John Quincy Adams", "J. Q. Adams", "", "John Adams"),
    ("John Adams", "", "", "John Quincy Adams"),
    ("Mary I", "Queen Mary the First", "Mary", "Mary II"),
    ("Catherine the Great", "", "Catherine", ""),
    ("Robert Walpole", "Robert Walpole, 1st Earl of Orford", "", "Horace Walpole"),
    ("Martin Luther {King} Jr.", "MLK", "", "Martin Luther King Sr."),
    ("deoxyribonucleic acid", "DNA", "", "RNA"),
    ("adenosine triphosphate", "ATP", "", "ADP"),
    ("gold", "Au", "", "Ag"),
    ("oxygen", "oxygen gas", "", ""),
    ("heat", "", "", "heat equation"),
    ("special relativity", "", "", "general relativity"),
    ("People's Republic of China", "China|PRC", "", "Republic of China"),
    ("Egypt", "Arab Republic of Egypt", "", "Upper Egypt"),
    ("{pi over two}", "π/2|pi / 2", "", "2/pi"),
    ("{2.5}", "two and a half|5/2|two point five", "", "2|25"),
    ("{3/4}", "75%|three quarters", "", "6/8"),
    ("19th century", "1800s", "", "1900s"),
    ("{44 BC}", "44 b.c.e.", "", "44 AD"),
    ("E-flat major", "", "", "E major"),
    ("AC/DC", "acdc", "", ""),
    ("{kill}ing/{murder}ing {Caesar}", "murdering Caesar|killing Caesar", "", "killing"),
    ("Khmer Empire/Kingdom", "Khmer Kingdom", "", "kingdom"),
    ("An Inquiry into the Nature and Causes of the Wealth of Nations", "the wealth of nations", "", "nations"),
    ("Brown v. Board of Education", "Brown vs Board", "", "Board"),
    ("Symphony No. 9 by Ludwig van Beethoven", "Beethoven's Ninth Symphony|Beethoven's Symphony No. 9 in D minor, Op. 125", "", "Mahler's Ninth Symphony"),
    ("{Paris} [do not accept Paris, Texas]", "Paris", "", "Texas"),
    ("{Ivan the Terrible} [prompt on {Ivan}]", "", "Ivan", "Ivan the Great"),
    ("{Peru} AND {Bolivia} [or Republic of {Peru}]", "Republic of Peru and Bolivia", "Republic of Peru", ""),
    ("{shark}s [accept specific types]", "great white shark", "", "sharks or whales|shark bait"),
    ("ethics [also accept any of Ethica, Akhlaq, or Rinrigaku]", "Rinrigaku|Ethica", "", ""),
    ("RenÃ© Descartes Bonuses", "René Descartes", "", "bonuses"),
    ("{England} [no credit for {Britain}]", "", "", "Britain"),
    ("{comet}s [neg {asteroid}s]", "", "", "asteroids"),
    ("{cobra}s [{snake}s should be prompted]", "", "snakes", ""),
    ("{tulip}s [if they say {flower}s, ask them to be more specific]", "", "flowers", ""),
    ("{Theodore Roosevelt} [prompt if only the last name is given]", "", "Roosevelt", ""),
    ("{Victoria} Falls", "", "", "Lake Victoria"),
    ("Saint {George}", "", "", "King George"),
    ("Ulysses S. {Grant}", "General Grant", "", ""),
    ("C. S. Lewis", "Clive Staples Lewis", "", "Sinclair Lewis"),
    ("Alfred Tennyson", "Alfred, Lord Tennyson", "", ""),
    ("Karl Marx and Friedrich Engels [prompt on partial]", "Marx and Engels", "Marx", ""),
    ("{communism} [accept word forms]", "communist", "", "community"),
    ("{death} [word forms acceptable]", "dying", "", ""),
    ("{chlorophyll}", "klorofil", "", "chloroform"),
    ("{force per unit area}", "", "", "area per unit force"),
    ("{mass times acceleration}", "acceleration times mass", "", ""),
    ("from {DNA} to {RNA}", "to RNA from DNA", "", "from RNA to DNA"),
    ("{Heracles}|{Hercules}", "Heracles|Hercules", "", ""),
    ("{epinephrine}; {adrenaline}", "adrenaline", "", ""),
    ("{1905}", "nineteen oh five", "", ""),
    ("{fifth} century {BC}", "5th century B.C.E.", "", ""),
    ("Waiting for Godot [accept En attendant Godot before mentioned", "en attendant godot", "", "waiting"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("short", "answer", "verdict"),
    [
        (short, answer, verdict)
        for short, *groups in CASES
        for verdict, group in zip(("accept", "prompt", "reject"), groups, strict=True)
        for answer in filter(None, group.split("|"))
    ],
)
def test_verdicts(short, answer, verdict):
    assert judge(line(short), answer).verdict == verdict


@pytest.mark.parametrize(
    ("short", "answer", "cue", "early", "late"),
    [
        (
            "{Mark Twain} [accept Samuel {Clemens} until read]",
            "Clemens",
            "born Clemens,",
            "accept",
            "reject",
        ),
        ("{helium} [accept {He} before “symbol” is read]", "He", "Its symbol", "accept", "reject"),
        (
            "{Ceres} [accept {Demeter}, but not after “Roman” is read]",
            "Demeter",
            "Roman",
            "accept",
            "reject",
        ),
        (
            "{Diana} [until “Latin,” accept {Artemis}; prompt afterwards]",
            "Artemis",
            "Latin",
            "accept",
            "prompt",
        ),
        ("iron [accept Fe before mention]", "fe", "written Fe.", "accept", "reject"),
        (
            "{boson}s [accept {photon}s until “light”, but prompt after]",
            "photon",
            "in light",
            "accept",
            "prompt",
        ),
        (
            "{oak} [prompt on <u>tree</u>s before “tree” by asking “which?”]",
            "tree",
            "these trees",
            "prompt",
            "reject",
        ),
        (
            "{solar wind} [accept {wind} after “Sun” is read]",
            "wind",
            "from the Sun",
            "reject",
            "accept",
        ),
        (
            "{sumo} [prompt on <u>wrestling</u> before the end]",
            "wrestling",
            "FTP, name",
            "prompt",
            "reject",
        ),
    ],
)
def test_directions_that_depend_on_what_was_read(short, answer, cue, early, late):
    verdicts = [
        judge(line(short), answer, heard).verdict for heard in ("", "This clue", f"This clue {cue}")
    ]
    assert verdicts == [early, early, late]


@pytest.mark.parametrize(
    ("short", "answer", "heard", "verdict"),
    [
        pytest.param(*row[1:], id=f"{row[0]}: {row[2]}")
        for path in sorted((Path(__file__).parent / "cases").glob("*.csv"))
        for row in list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:]
    ],
)
def test_rulings_by_kind_of_fault(short, answer, heard, verdict):
    assert judge(short, answer, heard).verdict == verdict


@pytest.mark.parametrize(
    ("short", "answer", "question", "verdict"),
    [
        ("Jane Eyre", "Eyre", "Name this governess, who loves Rochester.", "accept"),
        ("Jane Eyre", "Eyre", "Name this novel.", "reject"),
        ("Holden Caulfield", "Holden", "Name this character.", "prompt"),
        ("French Revolution", "French", "Name this revolution.", "accept"),
        ("Umayyad Caliphate", "Umayyad", "Name this caliphate.", "accept"),
        ("Giuseppe Verdi", "Verdi", "Name this opera composer.", "accept"),
        ("Clay", "Henry Clay Sr.", "Name this senator.", "accept"),
        ("Washington", "George Washington", "Name this state.", "reject"),
        ("Vietnam", "Vietnam War", "", "reject"),
        ("Vietnam", "Vietnam War", "Name this conflict.", "accept"),
        ("Mississippi", "Mississippi River", "Name this state.", "reject"),
        ("Henry IV", "Henry IV of France", "Name this French king.", "accept"),
        ("Henry IV", "Henry IV of France", "Name this English king.", "prompt"),
        ("Emma", "Austen's Emma", "Name this Austen novel.", "accept"),
        ("Emma", "Emma by Flaubert", "Name this Austen novel.", "prompt"),
        ("Treaty of Paris", "1783 Treaty of Paris", "Name this 1783 treaty.", "accept"),
    ],
)
def test_the_question_shows_what_is_wanted(short, answer, question, verdict):
    assert judge(short, answer, question=question).verdict == verdict


def test_an_everyday_synonym_lapses_once_it_is_read():
    assert judge("gold", "Au", "This metal has the symbol Au.").verdict == "reject"


def test_each_name_keeps_its_own_condition():
    short = '{a} [accept {lute} until "pear" is read or {oud} until "Arab" is read]'
    verdicts = [judge(line(short), name, "This pear").verdict for name in ("lute", "oud")]
    assert verdicts == ["reject", "accept"]


@pytest.mark.parametrize(
    ("short", "answer"),
    [
        ("Toni Morrison", "Toni"),
        ("Elizabeth I", "Elizabeth"),
        ("{Cain} AND {Abel}", "Cain"),
        ("{oak} [prompt on {tree}]", "tree"),
    ],
)
def test_a_prompt_says_why_without_giving_the_answer_away(short, answer):
    ruling = judge(line(short), answer)
    assert ruling.verdict == "prompt"
    assert ruling.reason
    assert set(words(ruling.reason)).isdisjoint(words(parse_line(line(short)).main))


def test_a_directed_prompt_carries_its_question():
    ruling = judge(
        line("{tenor sax} [prompt on <u>sax</u> by asking, “which; alto or tenor?”]"), "sax"
    )
    assert (ruling.verdict, ruling.question) == ("prompt", "which; alto or tenor?")


def test_a_line_comes_apart():
    parsed = parse_line(
        "ANSWER: Rome [or Roma; prompt on Italy; do not accept or prompt on “Milan”]"
    )
    texts = [
        [form.text for form in forms] for forms in (parsed.accepts, parsed.prompts, parsed.rejects)
    ]
    assert (parsed.main, texts) == ("Rome", [["Rome", "Roma"], ["Italy"], ["Milan"]])


def test_real_cases(real_data):
    with (real_data / "quizbowl" / "judging.csv").open(encoding="utf-8") as file:
        pairs = [(row[0], judge(row[3], row[1]).verdict) for row in list(csv.reader(file))[1:]]
    assert sum(ours == theirs for theirs, ours in pairs) >= 82
    assert all(ours == "reject" for theirs, ours in pairs if theirs == "reject")
