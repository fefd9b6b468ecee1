from tests.bot.conftest import clock, project, run  # noqa: F401
