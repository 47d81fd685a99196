"""The jobs that users run. Each checks its arguments and puts stages in order."""
