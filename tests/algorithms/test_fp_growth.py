from tests.support import errata, events_of, lesson, panel, run_of, steps_of


def paths(tree, step):
    return {"-".join(node.path()): node.history.at(step) for node in tree.nodes[1:] if node.born <= step}


def bases(run):
    return {
        item: [(" ".join(row["path"]), row["count"]) for row in base]
        for item, base in run.algorithm.work()["bases"].items()
    }


def test_slides_a16_to_a20():
    run = lesson("fp-growth")
    assert run.algorithm.work()["order"] == ["I2", "I3", "I4", "I1"]
    assert [" ".join(row) for row in panel(run, "D, sorted").values()] == [
        "I2 I1",
        "I2 I3 I4",
        "I3 I4",
        "I2 I3 I4 I1",
    ]
    tree = panel(run, "FP-tree")
    after = {run.trace[step].event.tid: paths(tree, step) for step in steps_of(run, "Inserted")}
    assert after["T100"] == {"I2": 1, "I2-I1": 1}
    assert after["T300"] == {"I2": 2, "I2-I1": 1, "I2-I3": 1, "I2-I3-I4": 1, "I3": 1, "I3-I4": 1}
    assert after["T400"] == {"I2": 3, "I2-I1": 1, "I2-I3": 2, "I2-I3-I4": 2, "I2-I3-I4-I1": 1, "I3": 1, "I3-I4": 1}
    assert [node.path() for node in tree.links["I4",]] == [("I2", "I3", "I4"), ("I3", "I4")]
    assert bases(run) == {
        "I1": [("I2", 1), ("I2 I3 I4", 1)],
        "I4": [("I2 I3", 2), ("I3", 1)],
        "I3": [("I2", 2)],
        "I2": [],
    }
    assert run.itemsets == lesson("apriori").itemsets
    assert len(run.itemsets) == 9
    assert list(errata(run)) == [("BaseFound", "{I1}"), ("BaseFound", "{I4}"), ("BaseFound", "{I3}")]


def test_slide_b24():
    run = lesson("fp-growth-example-2")
    assert run.algorithm.work()["order"] == ["4", "3", "1", "5", "7"]
    assert paths(panel(run, "FP-tree"), len(run.trace)) == {
        "4": 5,
        "4-3": 4,
        "4-3-1": 3,
        "4-3-1-5": 1,
        "4-3-5": 1,
        "4-3-5-7": 1,
        "4-1": 1,
        "4-1-5": 1,
        "4-1-5-7": 1,
    }
    assert len(run.itemsets) == 17


def test_recursion_has_a_breadcrumb_and_single_paths_a_shortcut():
    run = lesson("fp-growth")
    assert paths(panel(run, "Tree of {I4}"), len(run.trace)) == {"I2": 2, "I2-I3": 2, "I3": 1}
    assert [event.suffix for event in events_of(run, "Recursed")] == [("I4",)]
    assert [run.trace[step].scene.crumbs for step in steps_of(run, "SinglePath")] == [("I1",), ("I4", "I3"), ("I3",)]


def test_ties_by_name_are_the_default():
    assert lesson("fp-growth-example-2", ties="name").algorithm.work()["order"] == ["4", "1", "3", "5", "7"]


def test_an_order_of_ones_own():
    baskets = map(list, ("facdgimp", "abcflmo", "bfhjo", "bcksp", "afcelpmn"))
    run = run_of("fp-growth", baskets, 3, order="F,c,a,b")
    assert run.algorithm.work()["order"] == list("fcabmp")
    assert bases(run)["p"] == [("f c a m", 2), ("c b", 1)]
