"""Tables that only save time. All that they hold can be worked out again from the entries."""
