"""The one job mechanism. `kinds` lists what it runs; the engine itself knows nothing of reviews."""
