"""Works out, as data, the edit that an approved row calls for."""
