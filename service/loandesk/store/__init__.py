"""Tables, queries and migrations. A function here takes a connection, and never commits."""
