"""Trees, verdicts and predictions, as text for people and as JSON for programs."""
