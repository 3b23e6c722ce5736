"""Answers that a language model has given, so that the same question is paid for once."""

from .database import Tables


class Answers(Tables):
    def get(self, key: str) -> str | None:
        rows = self.db.query("SELECT answer FROM model_cache WHERE key = ?", key)
        return rows[0][0] if rows else None

    def put(self, key: str, answer: str) -> None:
        sql = "INSERT INTO model_cache VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET answer = excluded.answer"
        self.db.write(sql, key, answer)
