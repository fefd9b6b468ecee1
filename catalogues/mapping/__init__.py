"""From columns to statements: what the YAML says, what each property is, and how its cells are read."""
