"""A short way to write answer lines: {x} is bold and underlined."""


def line(short):
    return short.replace("{", "<b><u>").replace("}", "</u></b>")
