"""This module holds what the window remembers from one run to the next."""

import contextlib
import json
import logging
from pathlib import Path

import attrs
import cattrs
import platformdirs

from render.window.timeline import SPEEDS
from sim.core.names import printable
from sim.core.problems import InputError
from sim.files.disk import as_typed, read_text
from sim.files.writing import OWN, make_folder, write_file

TEXT_SIZES = {"Small": 0.85, "Usual": 1.0, "Large": 1.2}
OPPONENTS = ("cadet", "captain", "admiral")


@attrs.define
class Settings:
    size: tuple[int, int] = (1280, 720)
    is_fullscreen: bool = False
    is_muted: bool = False
    shows_odds: bool = True
    text: str = attrs.field(default="Usual", validator=attrs.validators.in_(TEXT_SIZES))
    speed: float = attrs.field(default=1.0, validator=attrs.validators.in_(SPEEDS))
    opponent: str = attrs.field(default="captain", validator=attrs.validators.in_(OPPONENTS))


def _path() -> Path:
    return platformdirs.user_data_path("jumppoint") / "settings.json"


def load_settings() -> Settings:
    """They are only conveniences, so a file that cannot be read gives the usual ones, and a warning."""
    try:
        return cattrs.structure({**json.loads(as_typed(read_text(_path())))} if _path().exists() else {}, Settings)
    except (ValueError, RecursionError, cattrs.BaseValidationError, TypeError) as error:
        cause = cattrs.transform_error(error)[0] if isinstance(error, cattrs.BaseValidationError) else str(error)
        logging.getLogger(__name__).warning(printable(f"warning: {_path()}: {cause}; the usual settings are in force"))
        return Settings()


def save_settings(settings: Settings) -> None:
    with contextlib.suppress(InputError):
        make_folder(_path().parent)
        write_file(_path(), OWN, json.dumps(attrs.asdict(settings), indent=2) + "\n")
