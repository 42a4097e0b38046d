"""`python -m moara.openspiel EPISODE.json`: grades each move of a Kaggle episode."""

import argparse
import sys

from ..engine import Engine
from .episode import read_episode
from .judging import judge


def main() -> int:
    """Prints the judgement, and gives the exit status."""
    parser = argparse.ArgumentParser("python -m moara.openspiel", description="Grade each move of a Kaggle episode.")
    parser.add_argument("episode", help="the replay's JSON file")
    parser.add_argument("--tables", metavar="DIR", default="<auto>", help="the folder of the tables")
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move that the tables do not settle")
    arguments = parser.parse_args()
    try:
        episode = read_episode(arguments.episode)
        judgement = judge(episode, Engine(table_path=arguments.tables), nodes=arguments.nodes)
    except (OSError, ValueError) as error:
        parser.exit(1, f"error: {arguments.episode}: {error}\n")
    # A player's name may have letters that the console lacks.
    encoding = sys.stdout.encoding
    print(str(judgement).encode(encoding, "replace").decode(encoding))
    return 0


if __name__ == "__main__":
    sys.exit(main())
