"""Commands and the terminal table. They ask and show, and know no rule."""
