"""Orders as they come by email."""

import pytest

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from sim import Battle, InputError, load_orders, load_scenario
from sim.battle.post.turns import start_game
from sim.orders.reader import read_kept_plan, read_plan
from tests.mailkit import CLIENTS, apple, eml, gmail, outlook, quoted, thunderbird, wrapped

DUEL = load_scenario("iridium-duel")
DISPATCH = dispatch_for(start_game(DUEL, 2**60, (), {})[0], 0)
HEADING = "side Tsarist\nturn 1\n"
OLD = HEADING + "Bayan: S2; hold fire\nVariag: strike\n"
LONG = "Bayan when speed >= 5 and range > 3: +4; fire A batteries at Asama or any cruiser or nearest; repair drive"
HELLO, GOODBYE = (
    "Hi Diana,\n\nHere are my orders for turn 1.\n\n",
    "\nCheers,\nAnna\n\n-- \nAnna K.\nTel: +44 20 7946 0018\n\n",
)


def flown(plan):
    """Return the Tsarists' orders on turn 1, which must be the same from the text that a record would keep."""
    turns = []
    for each in (plan, read_kept_plan(plan.text, DUEL, "kept")):
        battle = Battle(DUEL, seed=1, orders=[each], bots={"Nipponese": "drift"})
        battle.step()
        own = [unit.name for unit in DUEL.units if unit.side == 0]
        turns.append({name: text for name, text in battle.record.turns[1].orders.items() if name in own})
    assert turns[0] == turns[1]
    return turns[0]


def notes(plan):
    return "\n".join(map(str, plan.notes))


@pytest.fixture
def saved(tmp_path):
    def load(content):
        (tmp_path / "mail.eml").write_bytes(content)
        return load_orders(tmp_path / "mail.eml", DUEL)

    return load


@pytest.mark.parametrize("form", ["plain", "flowed", "html", "both"])
@pytest.mark.parametrize(
    ("cte", "charset"), [("base64", "utf-8"), ("quoted-printable", "utf-8"), ("8bit", "windows-1252")]
)
def test_a_saved_email_gives_the_orders_of_a_clean_file(saved, form, cte, charset):
    text = f"{HELLO}{HEADING}player Zoë\n  {LONG}\n  Variag: –2\n{GOODBYE}{thunderbird(OLD)}"
    plan = saved(eml(text, cte=cte, charset=charset, form=form))
    assert flown(plan) == flown(read_plan(f"{HEADING}{LONG}\nVariag: -2", DUEL))
    assert (plan.player, plan.sender) == ("Zoë", "anna@example.org")


def test_spaces_after_a_soft_line_break_or_the_encodings_name_are_dropped(saved):
    content = eml(f"{HEADING}{LONG}\n", form="plain")
    padded = content.replace(b"=\r\n", b"= \t\r\n").replace(b"=\n", b"= \t\n")
    assert padded != content
    padded = padded.replace(b"quoted-printable", b"quoted-printable  ")
    assert flown(saved(padded)) == flown(read_plan(f"{HEADING}{LONG}", DUEL))


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("own", [HEADING, "turn 1\n", ""], ids=["whole", "with no side", "with no heading"])
def test_an_earlier_mail_beneath_new_orders_is_dropped(client, own):
    plan = read_plan(f"{HELLO}{own}Bayan: +1\n{GOODBYE}{client(OLD)}", DUEL)
    assert flown(plan) == {"Bayan": "+1"}
    for words in ('"Hi Diana,"', '"Cheers,"', "signature", "earlier mail", "Bayan and Variag"):
        assert words in notes(plan)


@pytest.mark.parametrize("client", CLIENTS)
def test_what_is_written_below_a_quote_beats_it(client):
    plan = read_plan(f"{client(OLD)}\nSorry, I meant:\n\nBayan: P2\n{GOODBYE}", DUEL)
    assert flown(plan) == {"Bayan": "P2", "Variag": "strike"}
    assert '"Bayan: P2" overrules the quoted "Bayan: S2; hold fire"' in notes(plan)


@pytest.mark.parametrize("client", [gmail, apple, thunderbird])
@pytest.mark.parametrize("old", [DISPATCH.template, as_letter(DISPATCH)], ids=["template", "report"])
def test_a_reply_between_the_lines_of_a_template(client, old):
    lines = client(old).splitlines()
    for name, order in (("Bayan", "Bayan: +1"), ("Askold", "\nShe had better slow down.\n\nAskold: -3\n")):
        lines.insert(next(n for n, line in enumerate(lines) if f"{name}: ..." in line) + 1, order)
    plan = read_plan(HELLO + "\n".join(lines) + "\n" + GOODBYE, DUEL)
    assert (flown(plan), plan.stamp.turn, plan.warnings) == ({"Bayan": "+1", "Askold": "-3"}, 1, ())


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("old", [DISPATCH.template, as_letter(DISPATCH)], ids=["template", "report"])
@pytest.mark.parametrize(
    "form", ["{hello}Bayan: +1\n{bye}{old}", "{hello}See below.\n{bye}{filled}", "{old}\nBayan: +1\n{bye}"]
)
def test_a_reply_to_the_referee_takes_its_stamp_side_and_turn(client, old, form):
    old = f"Dear all,\n\nTurn 1 is due on Friday. Bayan: take care of her.\n\n{old}"
    filled = client(old.replace("Bayan: ...", "Bayan: +1"))
    plan = read_plan(form.format(hello=HELLO, bye=GOODBYE, old=client(old), filled=filled), DUEL)
    assert (flown(plan), plan.stamp.turn, plan.warnings) == ({"Bayan": "+1"}, 1, ())


def test_a_file_whose_orders_are_all_quoted_counts_but_not_the_mail_that_it_quotes():
    forwarded = f"From Boris, who has no computer.\n\n{gmail(HEADING + 'Bayan: +1' + chr(10) * 2 + apple(OLD))}"
    assert flown(read_plan(forwarded, DUEL)) == {"Bayan": "+1"}
    assert flown(read_plan(quoted(quoted(OLD)), DUEL)) == flown(read_plan(OLD, DUEL))


def test_a_quoted_signature_ends_with_its_quote():
    assert flown(read_plan(quoted(HEADING + "-- \nThe Referee") + "Variag: P2 +4", DUEL)) == {"Variag": "P2 +4"}


def test_an_own_order_beats_a_quoted_condition_and_a_quoted_order_to_all():
    plan = read_plan(quoted(HEADING + "all: +2\nalways\nBayan when speed > 0: -2") + "turn 1\nBayan: +4", DUEL)
    assert (flown(plan)["Bayan"], flown(plan)["Variag"]) == ("+4", "+2")


@pytest.mark.parametrize("width", [70, 72, 76, 78])
@pytest.mark.parametrize(
    "line",
    [
        LONG,
        "group The Second Pacific Squadron: Bayan, Variag, Askold, Buiny, Bedovy, Variag\n"
        "The Second Pacific Squadron: +1",
        "Bayan, Variag, Askold, Buiny, Bedovy when range to Asama > 3 and Asama is not struck: +1",
        "Bayan: +1  # since she was ordered last turn to keep 20 and told that she must hold fire",
    ],
)
@pytest.mark.parametrize("quoting", [str, quoted])
def test_a_line_that_the_mail_program_wrapped_is_mended(width, line, quoting):
    text = wrapped(quoting(f"{HEADING}{line}\nAskold: hold fire\n"), width)
    assert len(text.splitlines()) > 4
    assert flown(read_plan(text, DUEL)) == flown(read_plan(f"{HEADING}{line}\nAskold: hold fire", DUEL))


def test_orders_may_be_attached_and_what_the_body_says_beats_them(saved):
    assert flown(saved(eml(f"{HELLO}{gmail(DISPATCH.template)}", attached=OLD))) == flown(read_plan(OLD, DUEL))
    assert flown(saved(eml("One change.\n\nBayan: +1\n", attached=OLD))) == {"Bayan": "+1", "Variag": "strike"}
    assert flown(saved(eml(HEADING + "Bayan: +1", attached="My shopping list\nturn 9"))) == {"Bayan": "+1"}


@pytest.mark.parametrize(
    "prose",
    [
        *("Hi,", "Hi all,", "Cheers", "All the best,", "Take care,", "- Boris", "Diana", "Game on!", "Your turn!"),
        *(
            "Always a pleasure.",
            "PS: see you on Friday at 7",
            "Tel: +44 20 7946 0018",
            "555-0134",
            "Sent from my iPhone",
        ),
        *(
            "Get Outlook for iOS<https://aka.ms/o0ukef>",
            "Side note: I am away next week.",
            "Keep well",
            "Hold on tight",
        ),
        *("Bayan took a beating last turn!", "Nice shot on Variag. I'll keep my distance.", "Well played, Asama."),
        *("I will strike while the iron is hot.", "Orders for turn 2:", "Follow me on the club's forum", "Bayan"),
        *("Sorry for the delay - 2 kids with flu.", "https://example.org/club?turn=2", "Anna K. | Secretary | 2026"),
        "This message is confidential. " * 50,
    ],
)
@pytest.mark.parametrize("form", ["{}\n\n{}", "{1}{0}"], ids=["before", "after"])
def test_prose_is_set_aside_and_listed(prose, form):
    plan = read_plan(form.format(prose, HEADING + "Bayan: +1\n"), DUEL)
    assert (flown(plan), prose[:20] in notes(plan)) == ({"Bayan": "+1"}, True)


@pytest.mark.parametrize(
    "slip",
    [
        *("Varaig: +4", "Variag +4", "Variag P2", "Variag; hold fire", "Varaig withdraw", "Variag - fire at Asama"),
        *("Variag: +4 plese", "Variag fier at Asama", "Zzyzx: P2", "Zzyzx +4", "+4", "hold fire", "fire at Asama"),
        *("all hold fire", "othres: auto", "Variag, Askold +2", "Variag when hull < 50% withdraw", "*Variag: +1*"),
        *("PS: Variag: +2", "PS Variag should hold fire", "Oh, and withdraw Variag.", "Please fire at Asama too"),
        *("alwys", "sde Nipponese", "plyer Anna", "game 123456a turn 1", "brake off", "Variag = +2"),
        *("grop Van: Bayan, Variag", "5 mnes from 1,1 to 9,9", "Variag at 5,5 course 3", "Varaig: dance a jig"),
    ],
)
@pytest.mark.parametrize(("form", "number"), [("{}\n\n{}", 1), ("{1}\n{0}\n\nCheers", 5), ("{}\n\n" + gmail("{}"), 1)])
def test_a_line_that_could_be_a_mistyped_order_is_refused_with_its_line(slip, form, number):
    orders = HEADING + "Bayan: +1\n"
    with pytest.raises(InputError) as caught:
        read_plan(form.format(slip, orders.replace("\n", "\n> ") if ">" in form else orders), DUEL)
    assert number in [problem.line for problem in caught.value.problems]


@pytest.mark.parametrize("slip", ["trun 2", "turn two", "Turn 2 and 3", "whatever"])
def test_an_unreadable_line_among_the_orders_is_refused(slip):
    with pytest.raises(InputError, match="orders:5: cannot read"):
        read_plan(f"{HEADING}Bayan: +1\n\n{slip}\n\nVariag: +1", DUEL)


@pytest.mark.parametrize("cte", ["8bit", "quoted-printable"])
def test_a_fault_has_the_number_of_its_line_in_the_saved_file(saved, cte):
    content = eml(f"{HELLO}{HEADING}{LONG}\nVaraig: +1\n", cte=cte)
    with pytest.raises(InputError, match="did you mean Variag") as caught:
        saved(content)
    assert content.splitlines()[caught.value.problems[0].line - 1] == b"Varaig: +1"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (eml(OLD, charset="utf-8").replace(b'"utf-8"', b'"klingon"'), "not in the encoding that it states"),
        (eml(OLD * 9, cte="base64", form="plain")[:-9], "cut short or damaged"),
        (eml(OLD * 9, cte="8bit")[:500], "cut short or damaged"),
        (eml("No orders this week."), "names no side"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "save it as .eml"),
        (b"MIME-Version: 1.0\n" + b"Content-Type: message/rfc822\n\n" * 999, "too many parts"),
    ],
    ids=["charset", "base64", "multipart", "prose", "outlook", "nesting"],
)
def test_an_email_that_cannot_be_read_says_why(saved, content, message):
    with pytest.raises(InputError, match=message):
        saved(content)


def test_pasted_headers_give_the_sender_and_a_quoted_mails_do_not():
    plan = read_plan(f"From: Anna K <Anna@Example.org>\nSubject: Bayan +4\n{HEADING}Bayan: +1\n\n{outlook(OLD)}", DUEL)
    assert (plan.sender, flown(plan)) == ("anna@example.org", {"Bayan": "+1"})


def test_a_second_order_for_a_ship_that_can_never_count_is_warned_of():
    plan = read_plan(HEADING + "Bayan: +1\nBayan: auto\nBayan: -1", DUEL)
    assert [str(each) for each in plan.warnings] == [
        "orders:5: this move never counts, since line 3 comes first; keep one"
    ]


@pytest.mark.parametrize("ending", [b"\r\n", b"\n", b"\r"])
def test_a_saved_email_is_read_whatever_ends_its_lines(tmp_path, ending):
    saved = eml("Hi,\n\nside Tsarist\nturn 1\nBayan: +2\n\nCheers,\nAnna\n")
    (tmp_path / "a.eml").write_bytes(saved.replace(b"\r\n", ending))
    plan = load_orders(tmp_path / "a.eml", DUEL)
    assert [(DUEL.units[line.unit].name, line.order.accelerate) for line in plan.lines] == [("Bayan", 2)]
