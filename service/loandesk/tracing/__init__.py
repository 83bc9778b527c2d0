"""OpenTelemetry traces, which cost nothing until they are turned on."""
