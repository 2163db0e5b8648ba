"""Replies as mail programs lay them out, and as they save them."""

import html
import textwrap
from email.message import EmailMessage
from email.policy import SMTP

WHEN = "Mon, 5 Jan 2026 at 19:04"


def quoted(text):
    return "".join(f"> {line}".rstrip() + "\n" for line in text.splitlines())


def wrapped(text, width=76):
    """Break long lines, as Gmail and Outlook do."""
    lines = []
    for line in text.splitlines():
        marks = "> " if line.startswith("> ") else ""
        lines += (
            textwrap.wrap(line, width, subsequent_indent=marks, break_on_hyphens=False) if len(line) > width else [line]
        )
    return "\n".join(lines) + "\n"


def gmail(old):
    return wrapped(f"On {WHEN}, The Referee of the Tuesday Club <\nreferee@example.org> wrote:\n\n{quoted(old)}")


def apple(old):
    return quoted(f"On 5 Jan 2026, at 19:04, Referee <referee@example.org> wrote:\n\n{old}")


def thunderbird(old):
    return f"On 05/01/2026 19:04, Referee wrote:\n{quoted(old)}"


def outlook(old):
    headers = "From: Referee <referee@example.org>\nSent: Monday, January 5, 2026 7:04 PM\nTo: Anna\nSubject: Turn\n"
    return f"________________________________\n{headers}\n{old}"


CLIENTS = (gmail, apple, thunderbird, outlook)


def as_html(text):
    depth, pieces = 0, ["<html><head><style>p { margin: 0 }</style></head><body>"]
    for line in text.splitlines():
        now = int(line.startswith(">"))
        pieces += ["<blockquote type=cite>"] * (now > depth) + ["</blockquote>"] * (now < depth)
        pieces.append(f"<div>{html.escape(line.lstrip('>')).replace('  ', '&nbsp; ') or '<br>'}</div>")
        depth = now
    return "\n".join(pieces) + "</body></html>"


def eml(text, sender="Anna <anna@example.org>", cte="quoted-printable", charset="utf-8", form="both", minute=0, **more):
    """`form` is plain, flowed, html or both. `attached` is the text of a file."""
    mail = EmailMessage(policy=SMTP)
    mail["From"], mail["To"], mail["Subject"] = sender, "referee@example.org", "Re: turn \u2014 orders"
    mail["Date"] = f"Tue, 06 Jan 2026 08:{minute:02}:00 +0000"
    if form == "html":
        mail.set_content(as_html(text), "html", charset, cte)
    elif form == "flowed":
        lines = (
            " \n".join(textwrap.wrap(line, 40, subsequent_indent="> " * line.startswith(">"), break_on_hyphens=False))
            if len(line) > 40
            else line
            for line in text.splitlines()
        )
        mail.set_content("\n".join(lines), "plain", charset, cte, params={"format": "flowed"})
    else:
        mail.set_content(text, "plain", charset, cte)
    if form == "both":
        mail.add_alternative(as_html(text), "html")
        mail.add_attachment(b"\x89PNG" * 500, "image", "png", filename="logo.png")
    if "attached" in more:
        mail.add_attachment(more["attached"], filename="orders.txt")
    return mail.as_bytes()
