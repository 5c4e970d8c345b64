-- Games with no score of the person's own, which stay out of the average.
ALTER TABLE tallies ADD COLUMN unscored INTEGER NOT NULL DEFAULT 0;
-- A JSON list of moves. `variant` holds their digest.
ALTER TABLE tallies ADD COLUMN house_rules TEXT NOT NULL DEFAULT '[]';
CREATE INDEX tallies_by_user ON tallies (user_id);

-- Which running totals each result belongs to. A damaged result belongs to none.
CREATE VIEW result_keys AS
SELECT table_id, guild_id, result,
    json_extract(result, '$.game') AS game,
    json_extract(result, '$.variant') AS variant,
    json_extract(result, '$.kind') AS kind
FROM results WHERE CASE WHEN json_valid(result) THEN game NOT NULL AND variant NOT NULL AND kind NOT NULL END;

-- A server's points used to include its computers' scores.
CREATE TEMP TABLE people_points AS
SELECT guild_id, game, variant, kind, count(mean) AS scored, total(mean) AS points FROM (
    SELECT *, (
        SELECT avg(json_extract(result, '$.scores[' || key || ']'))
        FROM json_each(result, '$.players') WHERE value = 'person'
    ) AS mean FROM result_keys
) GROUP BY 1, 2, 3, 4;
REPLACE INTO tallies
SELECT guild_id, 0, game, variant, kind, games, wins, people_points.points, games - scored, house_rules
FROM people_points JOIN tallies USING (guild_id, game, variant, kind) WHERE user_id = 0;
DROP TABLE people_points;

CREATE TABLE rating_totals (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    kind TEXT NOT NULL,
    stars INTEGER NOT NULL,
    given INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, variant, kind, stars)
) WITHOUT ROWID;
INSERT INTO rating_totals
SELECT guild_id, game, variant, kind, stars, count(*) FROM ratings JOIN result_keys USING (table_id)
WHERE stars NOT NULL GROUP BY 1, 2, 3, 4, 5;

-- Running totals of the games that two people or more played.
CREATE TABLE leaderboard (
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) WITHOUT ROWID;
CREATE INDEX leaderboard_by_user ON leaderboard (user_id);
INSERT INTO leaderboard
SELECT guild_id, game, user_id, sum(games), sum(wins) FROM tallies
WHERE kind = 'people' AND user_id > 0 GROUP BY 1, 2, 3;

-- Days count from 1 January 1970, in UTC. A deal is deleted when its day is over, and its tries with it.
CREATE TABLE daily_deals (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    seed TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;

-- Forget me leaves these, or it would buy a second try at a known deal.
CREATE TABLE daily_tries (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    user_hash TEXT NOT NULL,
    PRIMARY KEY (guild_id, day, user_hash),
    FOREIGN KEY (guild_id, day) REFERENCES daily_deals ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE daily_games (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
    shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, guild_id, day)
) WITHOUT ROWID;

CREATE TABLE variants (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since menus hold it
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    author INTEGER NOT NULL,
    body TEXT NOT NULL                    -- bot.domain.variants.SavedVariant
);
CREATE INDEX variants_by_guild ON variants (guild_id, game);
CREATE INDEX variants_by_author ON variants (author);

-- Servers that predate the translations stay in English, whatever their Discord locale.
INSERT OR IGNORE INTO documents
SELECT 'server', id, '{}' FROM (SELECT id FROM guilds UNION SELECT guild_id FROM tables);
UPDATE documents SET body = json_set(body, '$.language', 'en') WHERE kind = 'server' AND json_valid(body);
