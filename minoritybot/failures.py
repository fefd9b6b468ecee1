"""Words a failure of the system, so that it names the cause and the remedy."""

import os
import sqlite3

from workspace.errors import InputError, MinorityBotError


def explained(error: Exception) -> MinorityBotError:
    match error:
        case MinorityBotError():
            return error
        case OSError(filename=str() | os.PathLike()):
            remedy = "Check the path, and close the file if a program has it open."
            return InputError(f"{error.filename2 or error.filename}: {error.strerror}. {remedy}")
        case OSError():
            return MinorityBotError(f"{error.strerror or error}. Mend that, and run the same command again.")
        case sqlite3.OperationalError():
            remedy = "Check that the folder can be written and the disk has room, or wait for the other run to end."
            return MinorityBotError(f"A database could not be used ({error}). {remedy}")
        case _ if type(error) is sqlite3.DatabaseError:
            remedy = "Restore minoritybot.sqlite from a backup, or build the index again."
            return InputError(f"The workspace's database or the index is damaged ({error}). {remedy}")
    raise error  # such as a broken constraint: a fault of the program, whose traceback is needed to mend it
