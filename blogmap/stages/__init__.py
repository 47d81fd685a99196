"""The parts of a job that use the network. They read the store to learn what is left to do."""
