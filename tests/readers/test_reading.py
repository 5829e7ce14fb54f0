"""One small database, saved in every way that people save it."""

import io
import zipfile

import openpyxl
import pytest

from tutor.readers import reading
from tutor.readers.options import AmbiguousError, Options
from tutor.readers.reading import load, read_bytes, read_text
from tutor.text.errors import InputError

SHOP = ["egg ham rye", "egg tea", "ham tea", "rye", "egg ham"]


def baskets(text, **options):
    """In these tests ~ ends a line."""
    raw = text.replace("~", "\n").encode() if isinstance(text, str) else text
    return [" ".join(sorted(basket)) for basket in read_bytes(raw, Options(**options)).database.baskets]


ROWS = "egg,ham,rye~egg,tea~ham,tea~rye~egg,ham"
LISTS = '1,"egg,ham,rye"~2,"egg,tea"~3,"ham,tea"~4,rye~5,"egg,ham"'
PAIRS = "1,egg~1,ham~1,rye~2,egg~2,tea~3,ham~3,tea~4,rye~5,egg~5,ham"
FLAGS = "1,1,1,0~1,0,0,1~0,1,0,1~0,0,1,0~1,1,0,0"
PYTHON = "['egg', 'ham', 'rye'], ['egg', 'tea'], ['ham', 'tea'], ['rye'], ['egg', 'ham']"
ARFF = (
    "% a shop~@RELATION shop~"
    + "".join(f"@attribute {item} KIND~" for item in ("egg", "'ham'", "rye", "tea"))
    + "@data~"
)


def flags(yes, no):
    return FLAGS.replace("1", "Y_").replace("0", no).replace("Y_", yes)


def numbered(rows, form):
    return "~".join(form.format(number, row) for number, row in enumerate(rows.split("~"), 1))


SAME_SHOP = {
    "commas": ROWS,
    **{f"split by {mark!r}": ROWS.replace(",", mark) for mark in (" ", "\t", ";", "|", ", ", " , ", "  ", "，", "、")},
    "blank rows": "~~" + ROWS.replace("~", "~,,~~") + "~~",
    "double spaced": ROWS.replace("~", "~~"),
    "every cell quoted": '"' + ROWS.replace(",", '","').replace("~", '"~"') + '"',
    "each row quoted": '"' + ROWS.replace("~", '"~"') + '"',
    "padded": "egg,ham,rye~egg,tea,~ham,tea,~rye,,~egg,ham,",
    "padded with NaN": "egg,ham,rye~egg,tea,NaN~ham,tea,NaN~rye,NaN,NaN~egg,ham,NaN",
    "blank first column": numbered(ROWS, ",{1}"),
    "Excel's sep line": "sep=;~" + ROWS.replace(",", ";"),
    "comments": "# week 4, part b~" + ROWS + "~# the end",
    "title and gap": "Week 4 exercise~~" + ROWS,
    "title, no gap": "Transactions of the corner shop~" + ROWS,
    "header of one word": "Items~" + ROWS,
    "numbered header": "Item 1,Item 2,Item 3~" + ROWS,
    "pandas header and index": ",0,1,2~" + numbered(ROWS, "{0},{1}"),
    "item counts": "3,egg,ham,rye~2,egg,tea~2,ham,tea~1,rye~2,egg,ham",
    "item counts, header": "Item(s),Item 1,Item 2,Item 3~3,egg,ham,rye~2,egg,tea,~2,ham,tea,~1,rye,,~2,egg,ham,",
    **{
        f"ids as {form}": numbered(ROWS, form)
        for form in (
            "{0},{1}",
            "T{0}00,{1}",
            "T{0}: {1}",
            "{0}. {1}",
            "T{0} {1}",
            "{0}\t{1}",
            "T{0};{1}",
            "T{0} = {{{1}}}",
        )
    },
    "ids and spaces": numbered(ROWS.replace(",", " "), "T{0} {1}"),
    "ids, colon and spaces": numbered(ROWS.replace(",", " "), "{0}: {1}"),
    "named ids": "ann: egg,ham,rye~bo: egg,tea~cy: ham,tea~di: rye~ed: egg,ham",
    "dates first": numbered(ROWS, "2024-03-0{0},{1}"),
    "quoted lists": "TID,Items~" + LISTS,
    "quoted lists, no header": LISTS,
    "smart quotes": "TID,Items~" + LISTS.replace(',"', ",“").replace('"', "”"),
    "space after quote": "TID,Items~" + LISTS.replace('"~', '" ~'),
    "unquoted lists": "TID,Items~" + numbered(ROWS, "{0},{1}"),
    "braced lists": "TID,Items~" + numbered(ROWS, "{0},{{{1}}}"),
    "semicolon lists": "tid,items~" + numbered(ROWS.replace(",", ";"), "{0},{1}"),
    "spaced lists": "Transaction ID,List of items~" + numbered(ROWS.replace(",", " "), "{0},{1}"),
    "lines in a cell": 'TID,Items~1,"egg~ham~rye"~2,"egg~tea"~3,"ham~tea"~4,rye~5,"egg~ham"',
    "other columns": "TID,Date,Items,Total~" + numbered(ROWS, '{0},2024-01-0{0},"{1}",9.50'),
    "unknown header": "Kaup,Vörur~" + LISTS,
    "title above header": "Homework 2, question 1~Transactions~~TID,Items~" + LISTS,
    "footer": "TID,Items~" + LISTS + "~min_sup = 2",
    "slide": "TID Items bought~" + numbered(ROWS.replace(",", ", "), "{0}0 {1}"),
    "slide, spaces": "Transaction ID Items~" + numbered(ROWS.replace(",", " "), "{0}00 {1}"),
    "slide, aligned": "TID    Items~" + numbered(ROWS.replace(",", " "), "{0}      {1}"),
    "slide, a cell a line": "TID~Items~" + numbered(ROWS.replace(",", ", "), "T{0}~{1}"),
    "slide, sideways": "TID\t1\t2\t3\t4\t5~Items\t" + ROWS.replace(",", " ").replace("~", "\t"),
    "Markdown": "| **TID** | **Items** |~|:-:|---|~" + numbered(ROWS, "| {0} | {{{1}}} |"),
    "box drawing": "┌───┬───┐~│ TID │ Items │~├───┼───┤~" + numbered(ROWS, "│ {0} │ {1} │") + "~└───┴───┘",
    "a set a line": numbered(ROWS, "{{{1}}}"),
    "a Python list a line": PYTHON.replace("], ", "],~"),
    "a JSON list a line": PYTHON.replace("], ", "]~").replace("'", '"'),
    "Python": f"# from the notebook~dataset = [{PYTHON.replace('], ', '],~    ')},~]",
    "JSON": f"[{PYTHON}]".replace("'", '"'),
    "sets of sets": "{" + numbered(ROWS, "{{{1}}}").replace("~", ", ") + "}",
    "dict": "{" + numbered(PYTHON.replace("], ", "]~"), "'T{0}': {1}").replace("~", ",~") + "}",
    "DataFrame": f"df = pd.DataFrame({{'TID': [1, 2, 3, 4, 5], 'Items': [{PYTHON}]}})",
    "records": "[" + numbered(PYTHON.replace("], ", "]~"), "{{'items': {1}, 'id': {0}}}").replace("~", ",") + "]",
    "lists in a CSV": ",items~" + numbered(PYTHON.replace("], ", "]~"), '{0},"{1}"'),
    "long": "order_id,product_name~" + PAIRS,
    "long, no header": PAIRS,
    "long, spaces": PAIRS.replace(",", " "),
    "long, unknown header": "Kaup,Vara~" + PAIRS,
    "long, item first": "Item,TID~" + "~".join(",".join(pair.split(",")[::-1]) for pair in PAIRS.split("~")),
    "long, more columns": ",InvoiceNo,Description,StockCode,Quantity,CustomerID~"
    + numbered(PAIRS, "{0},{1},S{0},2,77"),
    "long, a return": "Invoice,Item,Qty~" + numbered(PAIRS, "{1},1") + "~5,tea,-1",
    "long, merged ids": "Order,Item~1,egg~,ham~,rye~2,egg~,tea~3,ham~,tea~4,rye~5,egg~,ham",
    "long, by customer": "Customer,Product~" + PAIRS,
    **{
        f"one-hot {yes}/{no}": "egg,ham,rye,tea~" + flags(yes, no)
        for yes, no in [
            ("1", "0"),
            ("1.0", "0.0"),
            ("TRUE", "FALSE"),
            ("Yes", "No"),
            ("t", "?"),
            ("x", ""),
            ("3", "0"),
            ("1", ""),
        ]
    },
    "one-hot, ids": "TID;egg;ham;rye;tea~" + numbered(FLAGS.replace(",", ";"), "{0};{1}"),
    "one-hot, title": "Week 4~~Name,egg,ham,rye,tea~" + numbered(FLAGS, "p{0},{1}"),
    "one-hot, printed by pandas": "   egg  ham  rye  tea~"
    + numbered(flags("True", "False").replace(",", "  "), "{0}  {1}"),
    "one-hot, own names": "TID,egg,ham,rye,tea~1,egg,ham,rye,~2,egg,,,tea~3,,ham,,tea~4,,,rye,~5,egg,ham,,",
    "vertical": 'Item,TID_set~egg,"1,2,5"~ham,"1,3,5"~rye,"1,4"~tea,"2,3"',
    "vertical, braces and counts": "Itemset\tTIDs\tSupport~{egg}\t{1, 2, 5}\t3~{ham}\t{1, 3, 5}\t3"
    "~{rye}\t{1, 4}\t2~{tea}\t{2, 3}\t2",
    "vertical, no header": "egg: T1 T2 T10~ham: T1 T3 T10~rye: T1 T4~tea: T2 T3",
    "vertical, lists first": 'TIDs,Item,Remark~"1,2,5",egg,ok~"1,3,5",ham,ok~"1,4",rye,ok~"2,3",tea,ok',
    "one-hot, saved by NumPy": "egg,ham,rye,tea~" + flags("1.000e+00", "0.000e+00"),
    "one-hot, totals": "TID,egg,ham,rye,tea~" + numbered(FLAGS, "{0},{1}") + "~Total,3,3,2,2",
    "numbered header, remarks": "Item 2,Item 1,Item 3,Remarks~egg,ham,rye,ok~egg,tea,,ok~ham,tea~,rye,,late~egg,ham",
    "bullets": numbered(ROWS, "- {1}"),
    "dashes and full stops": numbered(ROWS, "T{0} - {1}."),
    "plus signs": "Order,Items~" + numbered(ROWS.replace(",", " + "), "{0},{1}"),
    "LaTeX": "TID & Items \\\\~\\hline~" + numbered(ROWS, "{0} & {1} \\\\"),
    "a question above": "Q3. Given the table below, find all frequent itemsets.~~" + ROWS,
    "working below": "TID,Items~" + LISTS + "~~Itemset,Support~egg,3",
    "names and a short header": "Name,Snacks~" + numbered(ROWS, "p{0},{1}"),
    "a form's export": "Timestamp,What do you buy?~" + numbered(ROWS.replace(",", ";"), "2024/01/0{0} 10:00,{1}"),
    "slide, with dates": "TID date items_bought~" + numbered(ROWS.replace(",", ", "), "T{0}00 10/15/99 {{{1}}}"),
    "slide, dates and no braces": "TID date items~" + numbered(ROWS.replace(",", ", "), "T{0}00 10/15/99 {1}"),
    "slide, two ids": "Customer ID Transaction ID Items Bought~" + numbered(ROWS.replace(",", ", "), "7 00{0} {{{1}}}"),
    "slide, two lists": "TID\tItems bought\tFrequent items~" + numbered(ROWS, "{0}\t{{{1}}}\t{{egg, ham}}"),
    "printed by R, aligned": "    items    transactionID~" + numbered(ROWS, "[{0}] {{{1}}}   Tr{0}"),
    "printed by R": "    items         transactionID~" + numbered(ROWS, "[{0}] {{{1}}} Tr{0}"),
    "printed by pandas": "     0    1    2~0  egg  ham  rye~1  egg  tea  None~2  ham  tea  None~3  rye  None  None~"
    "4  egg  ham  None~~[5 rows x 3 columns]",
    "R": "shop <- list(~"
    + numbered(PYTHON.replace("], ", "]~"), "c{1},").replace("[", "(").replace("]", ")")[:-1]
    + ")",
    "Python among other code": f"import pandas as pd~~shop = [{PYTHON}]~min_support = 0.5",
    "sets in one line": numbered(ROWS, "{{{1}}}").replace("~", ", "),
    "long, among figures": "order_id,product_id,add_to_cart_order,reordered~" + numbered(PAIRS, "{1},{0},0"),
    "long, names run together": "BillNo;Itemname;Country~" + numbered(PAIRS.replace(",", ";"), "{1};UK"),
    "one-hot, on its side": "Item,T1,T2,T3,T4,T5~egg,1,1,0,0,1~ham,1,0,1,0,1~rye,1,0,0,1,0~tea,0,1,1,0,0",
    "one-hot, two header rows": "TID,Items~,egg,ham,rye,tea~" + numbered(FLAGS, "{0},{1}"),
    "one-hot, sums": "TID,egg,ham,rye,tea,Total~" + numbered(FLAGS, "{0},{1},2") + "~Support,3,3,2,2",
    "vertical, spaces": "itemset TID_set~egg {T1, T2, T5}~ham {T1, T3, T5}~rye {T1, T4}~tea {T2, T3}",
    "vertical, digits": "x t(x)~egg 125~ham 135~rye 14~tea 23",
    "vertical, down the columns": "egg,ham,rye,tea~1,1,1,2~2,3,4,3~5,5,,",
    "SPMF": "@CONVERTED_FROM_TEXT~@ITEM=1=egg~@ITEM=2=ham~@ITEM=3=rye~@ITEM=4=tea~%c~1 2 3~1 4~2 4~3~1 2",
    "ARFF": ARFF.replace("KIND", "{t}") + flags("t", "?"),
    "ARFF, true and false": ARFF.replace("KIND", "{FALSE, TRUE}") + flags("TRUE", "FALSE"),
    "ARFF, sparse": ARFF.replace("KIND", "{0,1}") + "{0 1, 1 1, 2 1}~{0 1,3 1}~{1 1, 3 1}~{2 1}~{0 1, 1 1}",
}


@pytest.mark.parametrize("text", SAME_SHOP.values(), ids=list(SAME_SHOP))
def test_every_form_gives_the_same_baskets(text):
    assert baskets(text) == SHOP


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((name, "café crème pain") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        ("cp1251", "молоко хлеб яйца"),
        ("gb18030", "啤酒 牛奶 面包"),
        ("cp932", "たまご 牛乳 食パン"),
    ],
)
def test_encodings_and_line_ends(encoding, words, end):
    assert baskets(((words.replace(" ", ",") + end) * 2).encode(encoding)) == [words] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 2 3~4 5~0 4 10", ["0 1 2 3", "4 5", "0 10 4"]),
        ("1 3 9~2 4 8~2 4 7~2 4 8~2 5 7~2 5 8", ["1 3 9", "2 4 8", "2 4 7", "2 4 8", "2 5 7", "2 5 8"]),
        ("7,tea~007,tea,10~tea,10", ["7 tea", "007 10 tea", "10 tea"]),
        ("100 1 3 4~200 2 3 5~300 2 5", ["1 3 4", "2 3 5", "2 5"]),
        ("I1 I2~I2 I3~I3 I4", ["I1 I2", "I2 I3", "I3 I4"]),
        ("TID\tItems~1\tABD~2\tCB", ["A B D", "B C"]),
        ("ABD~BC~BE", ["A B D", "B C", "B E"]),
        ("T1 I1I2~T2 I2I10", ["I1 I2", "I10 I2"]),
        ("t i(t)~1 ABD~2 BC~3 AB", ["A B D", "B C", "A B"]),
        ("Member,Date,itemDescription~1,2015-07-21,whole milk~2,2015-01-05,pip fruit", ["whole milk", "pip fruit"]),
        ("userId,movieId,rating~1,31,2.5~1,10,3.0~2,10,4.0", ["10 31", "10"]),
        ("A,B,C~1,1,2~2,3,3~3,,", ["A B", "A C", "A B C"]),
        ("MILK~TEA~MILK", ["MILK", "TEA", "MILK"]),
        ("TID,Items~1,milk~2,tea", ["milk", "tea"]),
        ('"milk, whole",rye~rye,12" pizza', ["milk, whole rye", '12" pizza rye']),
        ("milk, whole;rye~rye;tea~tea;rye", ["milk, whole rye", "rye tea", "rye tea"]),
        ("[x] egg,rye [y]~rye [y],tea~tea", ["[x] egg rye [y]", "rye [y] tea", "tea"]),
        ("TID,Items~1,{a}~2,{}~3,", ["a", "", ""]),
        ("1,2,3~1,0,1~0,0,0", ["1 3", ""]),
        ("1,0,1~0,1,1", ["1 3", "2 3"]),
        ("3 5 1:30:1 3 5~2 4:9:4 5", ["1 3 5", "2 4"]),
        ("RID,age,buys~1,young,no~2,old,yes~3,?,yes", ["age=young buys=no", "age=old buys=yes", "buys=yes"]),
        ("door,roof~red,grey~red,red", ["door=red roof=grey", "door=red roof=red"]),
        ("age,pay~30,5~41,7", ["age=30 pay=5", "age=41 pay=7"]),
        (
            "@relation r~@attribute 'a b' {x,'y, z'}~@attribute c {p,q}~@data~{0 'y, z'}~{}",
            ["a b=y, z c=p", "a b=x c=p"],
        ),
        ("a\x1b[31m,b\x07~c\u202e,d", ["a\\x1b[31m b\\x07", "c\\u202e d"]),
        ("cafe\u0301,x~caf\u00e9,y", ["café x", "café y"]),
    ],
)
def test_what_a_cell_means(text, expected):
    assert baskets(text) == expected


def test_letter_case_is_merged_and_said_so():
    text = "Tea,jam\ntea,JAM\ntea,jam"
    assert str(read_text(text)) == (
        "3 transactions, 2 items, read as baskets (comma-separated; letter case merged in Tea/tea and jam/JAM)"
    )
    assert baskets(text, keep_case=True) == ["Tea jam", "JAM tea", "jam tea"]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1,7,9~2,1,9~3,7", {"--id-column 1": ["7 9", "1 9", "7"], "--id-column none": ["1 7 9", "1 2 9", "3 7"]}),
        (
            "Member,Date,Item~1,2024-01-02,a~1,2024-01-02,b~1,2024-02-09,c",
            {"--id-column Member": ["a b c"], '--id-column "Member,Date"': ["a b", "c"]},
        ),
        (
            "egg: 1 2~ham: 2 3",
            {"--layout vertical": ["egg", "egg ham", "ham"], "--layout baskets --id-column 1": ["1 2", "2 3"]},
        ),
        (
            "a,b,c,day~1,0,1,mon~1,1,0,mon~1,0,0,tue",
            {
                "--layout one-hot --header yes": ["a c", "a b", "a"],
                "--layout attributes --header yes": [
                    "a=1 b=0 c=1 day=mon",
                    "a=1 b=1 c=0 day=mon",
                    "a=1 b=0 c=0 day=tue",
                ],
            },
        ),
        ("TID,Items~1,abd~2,bc", {"--split letters": ["a b d", "b c"], "--split none": ["abd", "bc"]}),
        (
            "1,10~1,20~2,10~2,30",
            {
                "--layout long": ["10 20", "10 30"],
                "--layout baskets --id-column none": ["1 10", "1 20", "10 2", "2 30"],
            },
        ),
        (
            "sky,wind,sea~sun,low,calm~fog,low,calm~sun,high,calm~wet,low,rough",
            {
                "--layout attributes --header yes": [
                    "sea=calm sky=sun wind=low",
                    "sea=calm sky=fog wind=low",
                    "sea=calm sky=sun wind=high",
                    "sea=rough sky=wet wind=low",
                ],
                "--layout baskets --header no": [
                    "sea sky wind",
                    "calm low sun",
                    "calm fog low",
                    "calm high sun",
                    "low rough wet",
                ],
            },
        ),
    ],
)
def test_two_readings_are_named_with_the_option_for_each(text, readings):
    with pytest.raises(AmbiguousError) as raised:
        baskets(text)
    assert {choice.option: baskets(text, **choice.changes) for choice in raised.value.alternatives} == readings
    assert all(option in str(raised.value) for option in readings)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"", "no transactions"),
        (b" \n,,\n", "no transactions"),
        (b"TID,Items\n", "Line 1 looks like a header"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary file"),
        (b"a,b\n" * 99 + b"c\0", "line 100"),
        (b"PK\x03\x04 broken", "not a workbook"),
        (b'a,b\nc,"d\ne,f\n', "Line 2 has a quotation mark"),
        (b"a,b,c\n1,0,1\n0,1,1\n1,O,0\n1,1,1\n", 'Line 4 has "O" under "b"'),
        (b"[['a'], ['b'],\n['c']", "line 1 is never closed"),
        (b"@relation r\n@attribute a {t}\n@attribute b {t}\n@data\nt,t,t\n", "Line 5 has 3 values"),
        (b"1 2 -1 3 -1 -2\n", "Line 1 is a sequence"),
    ],
)
def test_a_bad_file_is_told_its_fault(raw, message):
    with pytest.raises(InputError, match=message):
        read_bytes(raw)


def test_the_size_limit(monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_FILE", 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        load(io.BytesIO(b"a" * 1_000_001))


def workbook(**sheets):
    book, raw = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(raw)
    return raw.getvalue()


def test_a_workbook_with_a_title_and_a_margin():
    rows = [[None, "Week 4"], [], [None, "TID", "Item 1", "Item 2"], [None, 1, 7, "007"], [None, 2, 7.5]]
    assert baskets(workbook(Data=rows)) == ["007 7", "7.5"]


def test_a_workbook_with_two_sheets_is_asked_about():
    raw = workbook(A=[["a", "b"]], B=[["egg", "ham"], [True, False]])
    with pytest.raises(AmbiguousError, match="--sheet B"):
        baskets(raw)
    assert baskets(raw, sheet="b") == ["egg"]


def test_a_zip_file_that_is_no_workbook():
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w") as archive:
        archive.writestr("baskets.csv", "a,b")
    with pytest.raises(InputError, match="not a workbook"):
        read_bytes(raw.getvalue())
