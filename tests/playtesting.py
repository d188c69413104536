"""Made-up logs. They are test data, and no playtests."""


def sheet(path, header, *rows):
    path.write_text("\n".join([header, *rows, ""]), encoding="utf-8")
    return path


def keep(folder, records):
    (folder / "records").mkdir(parents=True, exist_ok=True)
    for number, record in enumerate(records, 1):
        (folder / "records" / f"{number}.json").write_text(record.text(), encoding="utf-8")
    return folder
