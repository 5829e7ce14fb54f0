"""rule-tutor: association rule mining, one step at a time."""
