import pytest

from tutor.cli.parsing import parse_arguments
from tutor.text.errors import InputError


@pytest.mark.parametrize(
    "line",
    [
        "--ascii solve apriori b.csv -s -5%",
        "solve -s -5% apriori --ascii b.csv",
        "solve apriori --min-support -5% --ascii -- b.csv",
    ],
)
def test_options_stand_anywhere_and_a_value_may_start_with_a_dash(line):
    arguments = parse_arguments(line.split())
    assert (arguments.name, arguments.file, arguments.min_support, arguments.ascii) == ("apriori", "b.csv", "-5%", True)


def test_a_repeated_option_among_several_names_counts_once_each_time():
    arguments = parse_arguments(["compare", "b.csv", "apriori", "--set", "a=1", "eclat", "--set", "b=2", "dic"])
    assert arguments.algorithms == ["apriori", "eclat", "dic"]
    assert arguments.set == ["a=1", "b=2"]


def test_a_file_may_be_named_like_a_negative_number(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-1.csv").touch()
    assert (tmp_path / parse_arguments(["mine", "--force", "-1.csv"]).file).samefile("-1.csv")


def test_all_that_is_missing_is_named_at_once():
    with pytest.raises(InputError, match="required: ALGORITHM, -o/--output"):
        parse_arguments(["exam"])
