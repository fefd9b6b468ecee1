"""The whole job in the browser. It holds no logic: each step calls what its command calls."""
