"""`python cli.py fit|validate|test|predict --config ...`: the same as the `emotrace` command."""

from emotrace.command import main

if __name__ == "__main__":
    raise SystemExit(main())
