-- What each server's people were last called there, for lists in which a mention would show as a number.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    checked INTEGER NOT NULL DEFAULT 0, -- the Unix time at which `present` was last known
    present INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_user ON members (user_id);
REPLACE INTO members (guild_id, user_id, name)
SELECT tables.guild_id, CAST(named.key AS INTEGER), named.value
FROM tables LEFT JOIN results ON table_id = tables.id,
    json_each(CASE WHEN json_valid(CAST(state AS TEXT)) THEN CAST(state AS TEXT) ELSE '{}' END, '$.names') AS named
WHERE named.type = 'text' AND CAST(named.key AS INTEGER) IN (SELECT user_id FROM tallies WHERE user_id > 0)
ORDER BY results.id;

-- Which table each rematch follows, so that an old Rematch button finds the newest game of its series.
CREATE TABLE rematches (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    follows INTEGER NOT NULL
);
CREATE INDEX rematches_by_earlier ON rematches (follows);
INSERT INTO rematches SELECT id, json_extract(state, '$.rematch_of') FROM tables
WHERE CASE WHEN json_valid(state) THEN json_extract(state, '$.rematch_of') NOT NULL END;
