"""A second implementation of FlowBench's answers and held-out splits, to check Berth's against.

It reads the tables directly and calls no tool, so it shares no plan with the Java code.
"""

import hashlib
import itertools
import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

REGIONS = ["NA", "EU", "APAC", "LATAM"]
MONTHS = range(202601, 202607)
CURRENCY = dict(zip(REGIONS, ["USD", "EUR", "JPY", "BRL"], strict=True))
RATE = dict(zip(REGIONS, [10000, 10900, 67, 1850], strict=True))


class Cell(NamedTuple):
    region: str
    category: str
    month_start: int
    month_end: int


@dataclass
class Order:
    customer: int
    product: int
    region: str
    category: str
    month: int
    quantity: int
    price: int
    cost: int
    discount: int
    live: bool
    delayed: bool
    returned: int = 0
    breaches: int = 0

    @property
    def refund(self) -> int:
        return min(self.returned, self.quantity) * self.price

    @property
    def net(self) -> int:
        return max(0, self.quantity * self.price * (100 - self.discount) // 100 - self.refund)


class Model:
    def __init__(self, salt: str) -> None:
        self.salt_keys = [salt] if salt else []
        self.orders = [self.order(i) for i in range(720)]
        for i in range(180):
            order = self.orders[self.hash("roid", i) % 720]
            order.returned += 1 + self.hash("rqty", i) % order.quantity
        for i in range(260):
            first_response = 1 + self.hash("resp", i) % 96
            resolution = first_response + self.hash("res", i) % 240
            urgent = self.hash("sev", i) % 4 >= 2
            if urgent and (first_response > 24 or resolution > 120):
                self.orders[self.hash("toid", i) % 720].breaches += 1

    def hash(self, *keys: object) -> int:
        text = "|".join(map(str, [*self.salt_keys, *keys]))
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[4:8], "big") & 0x7FFFFFFF

    def order(self, i: int) -> Order:
        customer = self.hash("ocust", i) % 72
        product = self.hash("oprod", i) % 48
        price = 12 + self.hash("price", product) % 240
        return Order(
            customer=customer,
            product=product,
            region=REGIONS[self.hash("region", customer) % 4],
            category="ABCD"[self.hash("cat", product) % 4],
            month=MONTHS[self.hash("month", i) % 6],
            quantity=1 + self.hash("qty", i) % 9,
            price=price,
            cost=price * (45 + self.hash("margin", product) % 35) // 100,
            discount=self.hash("tier", customer) % 3 * 10,
            live=self.hash("status", i) % 6 != 4,
            delayed=1 + self.hash("shipdays", i) % 16 > 3 + self.hash("promise", i) % 9,
        )

    def orders_in(self, cell: Cell) -> list[Order]:
        return [
            order
            for order in self.orders
            if order.live
            and (order.region, order.category) == (cell.region, cell.category)
            and cell.month_start <= order.month <= cell.month_end
        ]

    def ranking(self, cell: Cell) -> list[tuple[int, int]]:
        """Products with their units, best seller first."""
        units: Counter[int] = Counter()
        for order in self.orders_in(cell):
            units[order.product] += order.quantity
        return sorted(units.items(), key=lambda item: (-item[1], item[0]))

    def shortfall(self, product: int, units: int, region: str) -> int:
        position = (
            10
            + self.hash("onhand", product, region) % 140
            + self.hash("inbound", product, region) % 85
            - self.hash("reserved", product, region) % 28
        )
        return max(0, (3 + self.hash("lead", product) % 18 + 21) * max(1, units // 4) - position)

    def numbers(self, cell: Cell) -> dict[str, int]:
        """The answer of each family but currency_lookup, in the families' order."""
        orders = self.orders_in(cell)
        ranking = self.ranking(cell)
        net = sum(o.net for o in orders)
        gross = sum(o.quantity * o.price for o in orders)
        return {
            "top_product_lookup": ranking[0][0] if ranking else -1,
            "order_count": len(orders),
            "unique_customer_count": len({o.customer for o in orders}),
            "net_revenue_usd": net,
            "refund_share_bp": sum(o.refund for o in orders) * 10000 // gross if gross else 0,
            "local_net_revenue": net * 10000 // RATE[cell.region],
            "margin_after_refunds": sum(
                max(0, o.quantity * (o.price - o.cost) - o.refund) for o in orders
            ),
            "reorder_shortfall": self.shortfall(*ranking[0], cell.region) if ranking else 0,
            "delayed_net_revenue": sum(o.net for o in orders if o.delayed),
            "delay_sla_burden": sum(o.delayed + o.breaches for o in orders),
            "breached_ticket_revenue": sum(o.net for o in orders if o.breaches),
        }

    def answer(self, family: str, cell: Cell) -> str:
        if family == "currency_lookup":
            return CURRENCY[cell.region]
        return str(self.numbers(cell)[family])

    def is_fit(self, family: str, cell: Cell, numbers: dict[str, int]) -> bool:
        if not 5 <= numbers["order_count"] <= 45 or numbers[family] <= 0:
            return False
        match family:
            case "top_product_lookup" | "reorder_shortfall":
                units = [count for _, count in self.ranking(cell)]
                return units.count(units[0]) == 1
            case "unique_customer_count":
                return numbers[family] < numbers["order_count"]
            case "local_net_revenue":
                return cell.region != "NA"
            case "delayed_net_revenue":
                return numbers[family] != numbers["net_revenue_usd"]
            case "delay_sla_burden":
                orders = self.orders_in(cell)
                return any(o.delayed for o in orders) and any(o.breaches for o in orders)
        return True

    def split(self, count: int) -> list[tuple[str, Cell, str]]:
        """Each task's family, cell and answer. LookupError names a family that falls short."""
        cells = [
            Cell(region, category, *window)
            for region in REGIONS
            for category in "ABCD"
            for window in itertools.combinations(MONTHS, 2)
        ]
        numbers = {cell: self.numbers(cell) for cell in cells}
        tasks = [("currency_lookup", Cell(r, "A", 202601, 202606), CURRENCY[r]) for r in REGIONS]
        for family in numbers[cells[0]]:
            rank = {cell: self.hash("pick", family, *cell) for cell in cells}
            taken: list[int] = []
            for cell in sorted(cells, key=rank.__getitem__):
                answer = numbers[cell][family]
                room = len(taken) < count and taken.count(answer) < math.ceil(count / 10)
                if room and self.is_fit(family, cell, numbers[cell]):
                    taken.append(answer)
                    tasks.append((family, cell, str(answer)))
            if len(taken) < count:
                raise LookupError(family)
        return tasks
