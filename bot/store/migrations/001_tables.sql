CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    seed TEXT NOT NULL,
    state TEXT NOT NULL,       -- bot.domain.tables.TableState
    revision INTEGER NOT NULL,
    active INTEGER NOT NULL    -- live, or with something still to tell Discord
);
CREATE INDEX active_tables ON tables (id) WHERE active;
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables,
    line INTEGER NOT NULL,
    move TEXT,                 -- in the game's notation
    notice TEXT,               -- bot.domain.tables.Notice
    PRIMARY KEY (table_id, line),
    CHECK ((move IS NULL) <> (notice IS NULL))
) WITHOUT ROWID;

CREATE TABLE words (
    table_id INTEGER NOT NULL REFERENCES tables,
    move INTEGER NOT NULL,
    author INTEGER NOT NULL,
    text TEXT NOT NULL,
    standing TEXT NOT NULL,
    PRIMARY KEY (table_id, move)
) WITHOUT ROWID;

-- Finds every table that holds a person's id, so that it can be erased.
CREATE TABLE sitters (
    user_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables,
    PRIMARY KEY (user_id, table_id)
) WITHOUT ROWID;
CREATE INDEX sitters_by_table ON sitters (table_id);

CREATE TABLE results (
    id INTEGER PRIMARY KEY,    -- in the order that games finished
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    finished INTEGER NOT NULL, -- Unix time
    result TEXT NOT NULL       -- bot.domain.results.Result
);
CREATE INDEX results_by_guild ON results (guild_id, id);

-- Running totals, so that /stats costs the same however many games are stored.
CREATE TABLE tallies (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,  -- 0 for the server as a whole
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    kind TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points REAL NOT NULL,
    PRIMARY KEY (guild_id, user_id, game, variant, kind)
) WITHOUT ROWID;

CREATE TABLE ratings (
    table_id INTEGER NOT NULL REFERENCES tables,
    seat INTEGER NOT NULL,
    user_id INTEGER,           -- NULL once they are forgotten
    stars INTEGER,             -- 1 to 3
    comment TEXT,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX ratings_by_user ON ratings (user_id);

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    removed REAL               -- Unix time; NULL while the bot is in the server
);

-- Small JSON documents: what each table has been told, server settings, personal preferences, the bot's own notes.
CREATE TABLE documents (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;
