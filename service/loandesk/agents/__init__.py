"""The agents and their supervisor. They see a snapshot and a Run, and never storage."""
