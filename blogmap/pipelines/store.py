"""The only writer of observations."""

from blogmap.pipelines.pipeline import WorkspacePipeline
from blogmap.store.writing import save


class Store(WorkspacePipeline):
    """One transaction an item, so a killed run keeps all that it had finished and nothing by halves."""

    def process_item(self, item: object) -> object:
        with self.workspace.db as db:
            save(item, db)
        return item
