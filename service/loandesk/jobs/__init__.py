"""The one job mechanism: claiming a job, recording its steps and calls, ending it, and recovering it."""
