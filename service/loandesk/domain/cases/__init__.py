"""An application as the desk works it: where it stands, who has it, when it is due, and its history."""
