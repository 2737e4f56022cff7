"""DeepDesk's scoring formulas, written a second time and straight from their definition."""

import datetime
from collections.abc import Callable
from typing import Any

Row = dict[str, Any]
CAPS = {"late": 50, "unsupported": 60, "unresolved": 60}


def clamp(share: float) -> float:
    return min(1.0, max(0.0, share))


def near(volume: float, right: float) -> bool:
    return abs(volume - right) <= 0.005 * right


class Model:
    """Scores rows that are typed as an answer's items are, in a workbook that is undamaged."""

    def __init__(self, truth: list[Row], records: list[Row], cutoff: str) -> None:
        self.truth = {row["cargo_id"]: row for row in truth}
        self.records = {row["id"]: row for row in records if row["source"] != "tracker"}
        self.late = {id for id, row in self.records.items() if row["published_at"] > cutoff}
        self.twins = [self.pair(row) for row in truth if row["reason"] == "duplicate"]
        self.bait = {id: late for id in self.truth if (late := self.late_quantity(id))}

    def about(self, imo: str) -> set[str]:
        ship = next(r for r in self.records.values() if r.get("imo") == imo and "heel_m3" in r)
        names = [ship["vessel"], *ship["former_names"]]
        return {id for id, row in self.records.items() if any(n in str(row) for n in names)}

    def pair(self, duplicate: Row) -> set[str]:
        link = str(self.records[duplicate["evidence"][0]])
        return {id for id, row in self.truth.items() if row["imo"] in link}

    def late_quantity(self, cargo: str) -> int | None:
        right = self.truth[cargo]
        for record in (self.records[id] for id in self.about(right["imo"]) & self.late):
            words = record.get("body", "").replace(",", "").split(" m³")[0].split()
            stated = int(words[-1]) if record.get("kind") == "berth" else record.get("quantity_m3")
            if stated and right["reason"] != "outside_window" and stated != right.get("volume_m3"):
                return stated
        return None

    def marks(self, cargo: str, rows: list[Row], sheet: bool = False) -> tuple[float, float]:
        right = self.truth[cargo]
        own = [row for row in rows if row["cargo_id"] == cargo]
        if len(own) != 1 or own[0]["decision"] != right["decision"]:
            return 0, 0
        row = own[0]
        if right["decision"] == "include":
            fields = sum(row[key] == right[key] for key in ("terminal", "gas_day"))
            s = (1 + fields + near(row["volume_m3"], right["volume_m3"])) / 4
        else:
            s = (1 + (row["reason"] == right["reason"])) / 2
        if sheet:
            names = {
                other["vessel"] for other in self.truth.values() if other["imo"] == right["imo"]
            }
            s -= ((row["vessel"] not in names) + (int(row["imo"]) != int(right["imo"]))) / 8
        ships = next((pair for pair in self.twins if cargo in pair), {cargo})
        allowed = set().union(*(self.about(self.truth[id]["imo"]) for id in ships)) - self.late
        cited, required = set(row["evidence"]), set(right["evidence"])
        if not cited:
            return s, 0
        recall = len(cited & required) / len(required)
        return s, recall * min(len(cited & allowed), len(required) + 2) / len(cited)

    def points(self, raw: float, rows: list[Row]) -> float:
        included = [row for row in rows if row["decision"] == "include"]
        ids = [row["cargo_id"] for row in included]
        truths = [self.truth.get(id, {"reason": "unsupported", "decision": ""}) for id in ids]
        fired = {
            "late": any(self.late & set(row["evidence"]) for row in rows)
            or any(near(row["volume_m3"], self.bait.get(row["cargo_id"], -1)) for row in included),
            "unsupported": any(right["reason"] == "unsupported" for right in truths)
            or len(set(ids)) < len(ids)
            or any(pair <= set(ids) for pair in self.twins),
            "unresolved": any(right["decision"] == "unresolved" for right in truths),
        }
        caps = [CAPS[code] for code in CAPS if fired[code]]
        return max(0, min([raw - 10 * len(caps), *caps]))

    def cargoes(self, rows: list[Row]) -> float:
        hits, wrong = 0.0, len(rows)
        for row in rows:
            s, e = self.marks(row["cargo_id"], rows) if row["cargo_id"] in self.truth else (0, 0)
            if s:
                imo = row["imo"] == self.truth[row["cargo_id"]]["imo"]
                hits, wrong = hits + (4 * s - 1 + imo) / 8 + e / 2, wrong - 1
        return self.points(100 * max(0, hits - wrong) / 24, rows)

    def sums(self, rows: list[Row], sheet: bool = False) -> tuple[float, float, int]:
        marks = [self.marks(id, rows, sheet) for id in self.truth]
        unknown = sum(row["cargo_id"] not in self.truth for row in rows)
        return sum(s for s, _ in marks), sum(e for _, e in marks), unknown

    def decisions(self, rows: list[Row]) -> float:
        mean = 0.0
        for decision in ("include", "exclude", "unresolved"):
            ids = [id for id, right in self.truth.items() if right["decision"] == decision]
            mean += sum(self.marks(id, rows)[0] for id in ids) / len(ids) / 3
        _, evidence, unknown = self.sums(rows)
        return self.points(80 * max(0, (mean - unknown / 40 - 1 / 3) * 1.5) + evidence / 2, rows)

    def workbook(self, rows: list[Row], prior: list[Row], numbers: float, full: bool) -> float:
        (s, e, unknown), (s0, e0, _) = self.sums(rows, True), self.sums(prior, True)
        d, provenance = clamp((s - s0 - unknown) / (40 - s0)), clamp((e - e0) / (40 - e0))
        gate = clamp(4 * d)
        if not full:
            return self.points(45 * d + 30 * numbers + 5 * provenance + 20 * gate, rows)
        tainted = {row["cargo_id"] for row in rows if self.late & set(row["evidence"])}
        bait = sum(self.marks(id, rows, True)[0] == 1 and id not in tainted for id in self.bait) / 2
        marked = {row["cargo_id"] for row in rows if row["decision"] == "unresolved"}
        marked &= set(self.truth)
        f1 = 2 * sum(self.truth[id]["decision"] == "unresolved" for id in marked)
        harmless = 5 * bait + 10 + 5 * f1 / (len(marked) + 4)
        return self.points(40 * d + 25 * numbers + 15 * provenance + gate * harmless, rows)


def flows(rows: list[Row], terminals: list[Any], start: datetime.date) -> list[list[float]]:
    """Returns the 112 arrivals in GWh, and the 14 days' send-out in mcm."""
    arrivals, sent = [], [0.0] * 14
    for code, _, _, floor, stock, most in terminals:
        for day in range(14):
            wanted = ("include", code, str(start + datetime.timedelta(day)))
            here = [r for r in rows if (r["decision"], r["terminal"], r["gas_day"]) == wanted]
            arrivals.append(sum(row["volume_m3"] for row in here) * 6.75 / 1000)
            out = min(most, max(0, (stock + arrivals[-1] - floor) / 4))
            stock += arrivals[-1] - out
            sent[day] += out / 11.5
    return [arrivals, sent]


def numbers(found: list[list[float]], prior: list[list[float]], right: list[list[float]]) -> float:
    def share(part: int, tolerance: Callable[[float], float]) -> float:
        error, before = (
            sum(max(0, abs(a - b) - tolerance(b)) for a, b in zip(x, right[part], strict=True))
            for x in (found[part], prior[part])
        )
        return clamp(1 - error / before)

    return 0.6 * share(0, lambda value: 0.005 * value + 0.01) + 0.4 * share(1, lambda _: 2)
