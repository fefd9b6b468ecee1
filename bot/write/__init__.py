"""Makes planned edits, hands them to QuickStatements, and takes them back."""
