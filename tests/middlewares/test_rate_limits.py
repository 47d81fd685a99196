from blogmap.middlewares.rate_limits import ANSWERS_TO_SPEED_UP, RateLimit


def refuse(limit, now, asked=0, *, is_the_job=False):
    return limit.note_refusal(now - 0.1, now, asked, 60, is_the_job=is_the_job)


def test_two_pauses_outlast_a_minutes_ban_and_a_third_refusal_ends_it():
    limit = RateLimit()
    assert [refuse(limit, now) for now in (1, 12)] == [10, 60]
    assert (limit.interval, limit.has_given_up) == (1.2, False)
    refuse(limit, 73)
    assert limit.has_given_up


def test_requests_that_were_on_their_way_start_no_second_pause():
    limit = RateLimit()
    assert [limit.note_refusal(1, now, 5, 60, is_the_job=False) for now in (2, 2.1, 2.2)] == [5, 0, 0]


def test_a_pause_over_the_limit_is_left_to_a_later_run():
    limit = RateLimit()
    refuse(limit, 1, asked=120)
    assert (limit.has_given_up, limit.asked_wait) == (True, 120)


def test_only_the_site_that_the_run_is_about_is_waited_for_without_end():
    for is_the_job in (True, False):
        limit = RateLimit()
        for now in range(100, 1000, 100):
            refuse(limit, now, asked=50, is_the_job=is_the_job)
            limit.note_answer(now + 60)
        assert limit.has_given_up != is_the_job


def test_a_long_run_of_answers_halves_the_interval():
    limit = RateLimit()
    refuse(limit, 1)
    for now in range(ANSWERS_TO_SPEED_UP):
        limit.note_answer(20 + now)
    assert limit.interval == 0.6
