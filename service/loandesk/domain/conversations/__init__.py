"""The intake chat, case questions and the coach, as callers send and read them."""
