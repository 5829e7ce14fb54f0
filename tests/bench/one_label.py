"""The yardstick: the least that a Textual app can do in answer to a key."""

from textual.app import App
from textual.widgets import Label


class OneLabel(App):
    step = 1

    def compose(self):
        yield Label("step 1/9999")

    def on_key(self):
        self.step += 1
        self.query_one(Label).update(f"step {self.step}/9999")


if __name__ == "__main__":
    OneLabel().run()
