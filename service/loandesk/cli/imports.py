def import_file() -> None:
    raise NotImplementedError


def export() -> None:
    raise NotImplementedError
