from blogmap.blogs.subscription_lists import folders_named


def test_a_folder_is_named_in_any_case_or_unicode_form_and_takes_in_those_below_it():
    folders = [("Caf\u00e9",), ("Work", "Caf\u00e9", "Old"), ("Caf\u00e9s",)]
    assert folders_named(["cafe\u0301"], folders) == folders[:2]
    assert folders_named(["work / caf\u00e9/"], folders) == [folders[1]]
