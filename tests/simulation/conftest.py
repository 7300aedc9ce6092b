from tests.cli.kit import run

__all__ = ["run"]
