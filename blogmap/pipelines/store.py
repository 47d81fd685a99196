"""The only writer of observations."""

from blogmap.components import Component
from blogmap.store.writing import save


class Store(Component):
    """One transaction an item, so a killed run keeps all that it had finished and nothing by halves."""

    def process_item(self, item: object) -> object:
        with self.job.workspace.db as db:
            save(item, db)
        return item
