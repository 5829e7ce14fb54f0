"""What the names of columns and the shapes of cells say about them."""

import re
from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise


class Role(Enum):
    BASKET = auto()
    PERSON = auto()
    INDEX = auto()
    ITEM = auto()
    ITEM_CODE = auto()
    DATE = auto()
    QUANTITY = auto()
    OTHER = auto()


IDS = (Role.BASKET, Role.PERSON, Role.INDEX)
ITEMS = (Role.ITEM, Role.ITEM_CODE)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# English, and the languages of the lectures' students and of much public basket data. The first match decides.
_MEANINGS = {
    Role.QUANTITY: word_set(
        "quantity qty count counts size length jumlah cantidad menge anzahl quantité 数量 количество"
    ),
    Role.DATE: word_set("date time datetime timestamp tanggal waktu fecha datum 日期 时间 дата"),
    Role.ITEM: word_set(
        "item items itemset itemsets product products goods article articles description sku stock contents purchases "
        "barang produk producto productos produto produtos produit produits produkt produkte artikel 商品 物品 项 项集 "
        "品名 商品名 商品名称 商品列表 товар товары artículos itens articoli prodotti produkty ürünler 品目 상품"
    ),
    Role.BASKET: word_set(
        "tid tids tidset tidlist transaction transactions trans txn tx trx basket baskets order orders invoice receipt "
        "bill ticket cart session transaksi faktur nota pedido transacción commande bestellung transaktion "
        "订单 订单号 交易 交易号 事务 取引 чек заказ транзакция"
    ),
    Role.PERSON: word_set("customer member user client shopper student pelanggan cliente kunde 客户 用户 顾客"),
}
_KEYS = word_set("id ids rid no nr num number code key index row kode nomor 编号")
_FILLERS = word_set("of list lists set sets s t the bought purchased sold name names nama daftar dibeli yang de")
_EVERYDAY = word_set("t no order ticket name stock cart bill key code row index number date time size length count")
_KNOWN = _KEYS.union(_FILLERS, *_MEANINGS.values())
_NUMBERED_COLUMNS = _MEANINGS[Role.ITEM] | word_set("col column field var v x unnamed") | {""}

NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_DAY = r"\d{1,4}[-./](\d{1,2}|[A-Za-z]{3,9})[-./]\d{1,4}|\d{1,2} [A-Za-z]{3,9} \d{4}|[A-Za-z]{3,9} \d{1,2},? \d{4}"
DATE = re.compile(rf"({_DAY})([ T]\d{{1,2}}:\d\d.*)?|\d{{1,2}}:\d\d.*")
SUMS = frozenset({"total", "totals", "grand total", "sum", "all", "count", "support", "support count"})
"""What a row or a column of sums is called."""
# Whole names: "name" alone means a person, and the rest is the notation of Zaki's textbook.
_NAMES = {"name": Role.PERSON, "t": Role.BASKET, "i(t)": Role.ITEM, "t(x)": Role.BASKET}
_NAMES |= dict.fromkeys(("", "#", "№", "unnamed: 0"), Role.INDEX)
_CODE = re.compile(r"(\D{0,14})\d[\d\-_/]*\]?")
LONGEST_NAME = 200
LAST_DIGITS = 18
"""Of a longer code, only so many are compared."""


@lru_cache(maxsize=4096)
def _words_of(name: str) -> frozenset[str]:
    if name.casefold() not in _KNOWN:  # OrderID is two words, and TiD is one
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{4})(?=id$|no$|code$|name$|date$)", " ", name)
    return frozenset(re.findall(r"[^\W_]+", name.casefold()))


def role_of(name: str) -> Role:
    """Every word of the name must be known: `order id` is a header, and `paper products` is an item."""
    words = _words_of(name)
    if name.casefold() in _NAMES or not words <= _KNOWN:
        return _NAMES.get(name.casefold(), Role.OTHER)
    role = next((role for role, meaning in _MEANINGS.items() if words & meaning), None)
    if role is not Role.ITEM:
        return role or (Role.INDEX if words & _KEYS else Role.OTHER)
    if "items" in words and words & {"number", "no", "num"}:
        return Role.QUANTITY
    is_code = words & {"sku", "stock"} or (words & _KEYS and not words & {"list", "ids"})
    return Role.ITEM_CODE if is_code else Role.ITEM


def is_technical(name: str) -> bool:
    """Whether it can only be the name of a column. "Ticket" and "stock" are items as well."""
    return role_of(name) is not Role.OTHER and not _words_of(name) <= _EVERYDAY


def column_names(words: list[str]) -> list[str]:
    """A header that was split at its spaces, put together again: `Transaction ID` and `List of items`."""
    names = words[:1]
    for word in words[1:]:
        is_awaited = _words_of(names[-1]) <= _FILLERS and role_of(names[-1]) is Role.OTHER
        starts_a_name = word.casefold() in ("list", "set") and word is not words[-1]
        is_ending = bool(_words_of(word)) and _words_of(word) <= _KEYS | _FILLERS and not starts_a_name
        if (is_awaited or is_ending) and len(names[-1]) < LONGEST_NAME:
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def is_plural(name: str) -> bool:
    return any(word.endswith(("s", "set", "list")) for word in _words_of(name)) or name in ("t(x)", "i(t)")


def numbered_columns(names: list[str]) -> list[int]:
    """The columns of a series such as `Item 1, Item 2` or `0, 1, 2`."""
    parts = (re.fullmatch(r"(\D{0,60}?)[\s_.:]{0,9}(\d{1,6})", name.casefold()) for name in names)
    found = {column: part for column, part in enumerate(parts) if part and names[column] != "Unnamed: 0"}
    stem, *other_stems = {part[1] for part in found.values()} or ["none"]
    if other_stems or stem not in _NUMBERED_COLUMNS or len(names if stem else found) < 2:
        return []
    numbers = [int(part[2]) for part in found.values()]
    first = min(1, *numbers)
    is_a_run = (sorted(numbers) if stem else numbers) == list(range(first, first + len(numbers)))
    return list(found) if is_a_run else []


def code_stem(cells: Collection[str]) -> str | None:
    """What comes before the digits, if the cells are codes of one kind: "T" for T100 and T200, "" for numbers."""
    stems = {code[1].casefold() if code else None for code in map(_CODE.fullmatch, cells)}
    return stems.pop() if len(stems) == 1 else None


def _strides(codes: Sequence[str]) -> set[int]:
    numbers = [int(re.sub(r"\D", "", text)[-LAST_DIGITS:]) for text in codes] if code_stem(codes) is not None else []
    return {later - earlier for earlier, later in pairwise(numbers)}


def is_rising(codes: Sequence[str]) -> bool:
    return min(_strides(codes), default=1) > 0


def are_row_numbers(codes: Sequence[str]) -> bool:
    return counts_up(codes) and codes[0] in ("0", "1")


def counts_up(codes: Sequence[str]) -> bool:
    """As 1, 2, 3 or T100, T200, T300 do."""
    start = re.sub(r"\D", "", codes[0]) if codes else ""
    return _strides(codes) == {1} or (start in ("10", "100", "1000") and _strides(codes) == {int(start)})
