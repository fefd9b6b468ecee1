"""What reviewers are shown, and in which order."""
