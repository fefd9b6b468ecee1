"""Logs in and sends writes, each exactly once. This is the only module that imports pywikibot."""

import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from bot.wiki.credentials import PASSWORD_VARIABLE, Credentials
from bot.wiki.replies import PAUSE_SECONDS, SessionEndedError, TryAgainError, UnclearError, explain
from entities.live.http import retry_after
from workspace.errors import InputError
from workspace.settings import SETTINGS_FILE, Settings

MAXLAG = 5
# What pywikibot raises, beside its own errors, when a reply is cut short or is not what it expects.
_BAD_REPLY = (OSError, KeyError, AssertionError, RuntimeError)
_HOW_TO_LOG_IN = (
    f"Make a bot password at Special:BotPasswords, put 'account: Name@its-name' in {SETTINGS_FILE} and the password "
    f"in {PASSWORD_VARIABLE}. Without a bot account, use 'minoritybot plan --quickstatements FILE'."
)


class Session:
    """One account on one wiki. Nothing is sent before `log_in`."""

    def __init__(self, settings: Settings, credentials: Credentials) -> None:
        self._pywikibot = _configured(settings, credentials)
        self._credentials = credentials
        self._password = credentials.password
        self._code, self._family = _family(self._pywikibot, settings)
        self._login_name = credentials.account or self._configured_name()
        self.account = self._pywikibot.tools.normalize_username(self._login_name.partition("@")[0])
        if not self.account:
            raise InputError(f"No account is set. {_HOW_TO_LOG_IN}")
        self.has_flag = False
        self._site: Any = None
        self._token = ""

    def log_in(self) -> None:
        """Does nothing while the session lasts."""
        if self._token:
            return
        exceptions = self._pywikibot.exceptions
        try:
            self._site = site = _quiet_site(self._pywikibot)(self._code, self._family, self.account)
            if not site.logged_in():
                self._send_password()
            user = site.userinfo
            if not site.logged_in():
                raise SessionEndedError
            self.has_flag = "bot" in user["rights"]
            self._token = site.tokens["csrf"]
        except exceptions.NoUsernameError as error:
            raise InputError(f"The wiki refused the login: {error}") from None
        except (exceptions.Error, *_BAD_REPLY) as error:
            raise TryAgainError(f"the login got no answer ({type(error).__name__})") from error

    def send(self, parameters: Mapping[str, object]) -> Mapping[str, Any]:
        """Raises one of the errors of `bot.wiki.replies` unless the wiki says that it saved the edit."""
        config = self._pywikibot.config
        maxlag = min(config.write_maxlag or MAXLAG, MAXLAG)
        every = {**parameters, "bot": 1, "assertuser": self.account, "maxlag": maxlag, "token": self._token}
        request = _single_request(self._pywikibot)(self._site, throttle=False, use_get=False, parameters=every)
        try:
            reply: Mapping[str, Any] = request.submit()
        except SessionEndedError:
            self._token = ""
            raise
        except (self._pywikibot.exceptions.Error, *_BAD_REPLY):
            raise UnclearError("no reply came") from None
        if not (reply.get("success") or reply.get("edit", {}).get("result") == "Success"):
            raise UnclearError("the reply did not say that the edit was saved")
        return reply

    def _configured_name(self) -> str:
        usernames = self._pywikibot.config.usernames
        names = usernames.get("*", {}) | usernames.get(self._family.name, {})
        return str(names.get(self._code) or names.get("*") or "")

    def _send_password(self) -> None:
        site = self._site
        manager = self._login_manager()
        try:
            site.tokens.clear()
            manager.login_to_site()
        except self._pywikibot.exceptions.APIError as error:
            if error.code not in ("Failed", "FAIL") or "session" in error.info:
                raise
            raise InputError(
                f"The wiki refused the login of {manager.login_name}: {error.info} {_HOW_TO_LOG_IN}"
            ) from None
        manager.storecookiedata()
        del site.userinfo

    def _login_manager(self) -> Any:
        try:
            manager = self._pywikibot.login.ClientLoginManager(site=self._site, user=self.account)
        except (ValueError, FileNotFoundError) as error:
            raise InputError(f"pywikibot cannot read its password file: {error}. Check user-config.py.") from None
        if manager.password and not self._password:
            if "@" not in manager.login_name:
                manager.login_name = self._login_name
        else:
            ask = self._credentials.ask_password
            self._password = self._password or (ask(self._login_name) if ask and "@" in self._login_name else "")
            manager.login_name, manager.password = self._login_name, self._password
        # With the account's main password, the wiki may ask for a second factor, and pywikibot would prompt.
        if not manager.password or "@" not in manager.login_name + manager.password:
            raise InputError(f"There is no bot password for {self.account}. {_HOW_TO_LOG_IN}")
        return manager


def _configured(settings: Settings, credentials: Credentials) -> Any:
    user_agent = settings.user_agent()
    # pywikibot fixes its folder on import, and without this would run any user-config.py in the current one.
    before = os.environ.get("PYWIKIBOT_DIR")
    os.environ["PYWIKIBOT_DIR"] = str(credentials.config_folder)
    # Its log would hold the body of a failed login.
    logging.getLogger("pywiki").disabled = True
    try:
        import pywikibot
        import pywikibot.data.api
        import pywikibot.login
    finally:
        os.environ.pop("PYWIKIBOT_DIR")
        os.environ.update({"PYWIKIBOT_DIR": before} if before else {})
    config = pywikibot.config
    if config.simulate:
        raise InputError("user-config.py sets 'simulate'. Take that out; 'minoritybot plan' is the dry run.")
    config.base_dir = str(credentials.config_folder)
    (credentials.config_folder / "throttle.ctrl").touch()  # taken to exist once any folder has had one
    config.API_config_expiry = 0  # one bad reply would otherwise be cached for a month
    config.max_retries, config.log, config.debug_log = 0, [], []
    config.user_agent_format = f"{user_agent} {{pwb}}"
    return pywikibot


def _family(pywikibot: Any, settings: Settings) -> tuple[str, Any]:
    """pywikibot's own name for the wiki where it has one, since the operator's logins are filed under that."""
    families = pywikibot.family
    for name in (pywikibot.config.family, "wikidata"):
        with suppress(pywikibot.exceptions.UnknownFamilyError):
            family = families.Family.load(name)
            for code in family.langs:
                if family.base_url(code, family.apipath(code)) == settings.api_url:
                    return code, family
    address = urlsplit(settings.api_url)
    members = {
        "name": "wikibase",
        "domain": address.netloc,
        "protocol": lambda self, code: address.scheme,
        "scriptpath": lambda self, code: address.path.removesuffix("/api.php"),
    }
    return "wikibase", type("OwnFamily", (families.SingleSiteFamily,), members)()


@cache
def _quiet_site(pywikibot: Any) -> Any:
    class QuietSite(pywikibot.site.APISite):  # type: ignore[misc]
        def login(self, *_: object, cookie_only: bool = False) -> None:
            """pywikibot logs in again by itself when a session ends, and then asks the terminal for a password."""
            if not cookie_only:
                raise SessionEndedError
            super().login(cookie_only=True)

    return QuietSite


@cache
def _single_request(pywikibot: Any) -> Any:
    class SingleRequest(pywikibot.data.api.Request):  # type: ignore[misc]
        def _json_loads(self, response: Any) -> Any:
            """Takes refusals out of pywikibot's hands: it would wait, then send what was planned before the wait."""
            seconds = retry_after(response.headers)
            if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                raise TryAgainError("the wiki asks for a pause", PAUSE_SECONDS if seconds is None else seconds)
            reply = super()._json_loads(response)
            if isinstance(reply, dict) and "error" in reply:
                raise explain(reply["error"], seconds)
            return reply

    return SingleRequest
