"""The stand-in as tests see it. The package's docstring is its manual."""

import gzip
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.standin import accounts, queries, reads, siteinfo, writes
from tests.standin.builders import BASICS
from tests.standin.editor import Editor
from tests.standin.faults import Faults
from tests.standin.protocol import ApiError
from tests.standin.server import Server
from tests.standin.store import Store
from tests.standin.wikipedia import Wikipedia

MODULES = writes.MODULES | {
    "query": queries.query,
    "paraminfo": siteinfo.param_info,
    "login": accounts.login,
    "logout": accounts.logout,
    "wbgetentities": reads.get_entities,
    "wbsearchentities": reads.search_entities,
}
NO_REPLICA_LAG = -1


class StandinWiki:
    def __init__(self, entities=()):
        self.url = ""  # known once it runs
        self.store = Store()
        self.wikipedia = Wikipedia(self.store)
        self.accounts = accounts.Accounts()
        self.faults = Faults()
        self.lock = threading.RLock()
        self.requests = []
        self.peak_concurrency = self._being_served = 0
        self.latency = 0.0
        self.lag = NO_REPLICA_LAG
        self.read_only = False
        self.search_page_size = None  # to make search replies come in smaller pages than were asked for
        self.labels_keyword_hits = True  # False is Wikibase 1.43, which shows only the ids that a filtered search finds
        self.store.load(entities)
        self.store.load([entity for entity in BASICS if not self.store.exists(entity["id"])])

    @classmethod
    def from_file(cls, path):
        with (gzip.open if Path(path).suffix == ".gz" else open)(path, "rb") as lines:
            return cls(lines)

    def __enter__(self):
        self._server = Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.api_url = f"{self.url}/w/api.php"
        self.wikipedia_url = f"{self.url}/wikipedia/{{lang}}/w/api.php"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.stopping.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def search_lag(self):
        return self.store.search_lag

    @search_lag.setter
    def search_lag(self, seconds):
        self.store.search_lag = seconds

    def advance(self, seconds):
        self.store.clock_offset += seconds

    def add(self, *entities):
        with self.lock:
            self.store.load(entities)

    def add_property(self, prop, datatype):
        self.store.datatypes[prop] = datatype

    def add_account(self, name, **fields):
        return self.accounts.add(name, **fields)

    def expire_sessions(self):
        self.accounts.sessions.clear()

    def editor(self, name="Someone"):
        return Editor(self, self.accounts.by_name.get(name) or self.add_account(name, admin=True))

    def entity(self, qid):
        with self.lock:
            return self.store.entity(qid)

    def values(self, qid, prop):
        """Return the item's values for the property: Q-ids, timestamps or text."""
        values = [one["mainsnak"].get("datavalue", {}).get("value") for one in self.entity(qid)["claims"].get(prop, [])]
        return [v.get("id") or v.get("time") or v.get("text") if isinstance(v, dict) else v for v in values]

    def edits(self, by=None):
        return [revision for revision in self.store.history if by in (None, revision.user)]

    def created(self, by=None):
        return [edit.title for edit in self.edits(by) if not edit.parent and isinstance(edit.content, dict)]

    @contextmanager
    def serving(self, request):
        with self.lock:
            self.requests.append(request)
            self._being_served += 1
            self.peak_concurrency = max(self.peak_concurrency, self._being_served)
        try:
            yield
        finally:
            with self.lock:
                self._being_served -= 1

    def answer(self, request):
        """Return the body and the extra headers of the reply."""
        with self.lock:
            if request.fault == "expired_session":
                self.expire_sessions()
            request.session = self.accounts.sessions.get(request.cookie)
            try:
                reply, headers = self._dispatch(request), {}
            except ApiError as error:
                reply, headers = {"error": error.body}, error.headers
            if "curtimestamp" in request.params:
                reply["curtimestamp"] = self.store.timestamp()
            return reply | ({"warnings": request.warnings} if request.warnings else {}), headers

    def _dispatch(self, request):
        self._check_lag(request)
        if request.site != "wikidata":
            return self.wikipedia.answer(request)
        if request.action not in MODULES:
            raise ApiError("badvalue", f'Unrecognized value for parameter "action": {request.action}.')
        if request.fault == "search_busy":
            raise ApiError("cirrussearch-too-busy-error", "Search is currently too busy. Please try again later.")
        accounts.check_assertions(request)
        if request.is_write:
            if request.method != "POST":
                raise ApiError("mustbeposted", f'The "{request.action}" module requires a POST request.')
            accounts.check_token(request)
            if self.read_only or request.fault == "read_only":
                raise ApiError("readonly", "The wiki is currently in read-only mode.", readonlyreason="Maintenance")
        return MODULES[request.action](self, request)

    def _check_lag(self, request):
        if "maxlag" not in request.params:
            return
        allowed = int(request.params["maxlag"])
        lag = allowed + 2.5 if request.fault == "maxlag" else self.lag
        if lag > allowed:
            info = f"Waiting for a database server: {lag} seconds lagged."
            headers = {"Retry-After": max(allowed, 5), "X-Database-Lag": int(lag)}
            raise ApiError("maxlag", info, headers=headers, host="db-test", lag=lag, type="db")
