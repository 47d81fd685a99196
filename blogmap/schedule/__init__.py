"""Having this computer run `update` hourly, and knowing how that goes."""
