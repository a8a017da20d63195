from tests.plugins.duel import ARM, CHEST, COLT, HIT, act, duel, fire, hurt

FRAIL = {"hp": 12}


def correct(scene, amount, seq=None, **fields):
    return scene.when("correct", seq=seq or scene.history.seq, amount=amount, **fields)


def offer(scene):
    return scene.view().get("question", {}).get("text")


def test_a_correction_moves_hit_points_and_the_wound_and_can_itself_be_corrected():
    scene = fire(duel(COLT), attack=HIT, location=CHEST, damage=3)
    correct(scene, 4, seq=2).then(hp={"Thug": 496})
    correct(scene, 6, seq=2).then(hp={"Thug": 494})
    assert scene["Thug"]["state"]["hit_location"]["wounds"] == {"chest": 6}
    assert "no damage event number 2" in scene.refuses("correct", seq=2, number=2, amount=1)


def test_what_follows_from_hit_points_lifts_by_itself():
    scene = correct(hurt(duel(thug=FRAIL, live=True), 12), 1).then(conditions={"Thug": []})
    assert offer(scene) is None


def test_it_offers_to_lift_the_shock_and_the_fire_but_not_the_dive():
    scene = duel({**COLT, "ammo": ["incendiary"]}, thug=FRAIL, live=True)
    fire(scene, defense="dodge", attack=HIT, dodge=99, location=ARM, damage=5, shock=99)
    assert offer(correct(scene, 0)) == "That damage left Thug burning and unconscious. Lift that too?"
    scene.when("answer", question=scene.history.seq, value="lift")
    scene.then(hp={"Thug": 12}, conditions={"Thug": ["prone"]})


def test_it_does_not_offer_to_lift_what_another_bullet_caused():
    scene = duel(COLT, thug=FRAIL, live=True)
    fire(scene, shots=2, attack=[HIT, HIT], location=[ARM, ARM], damage=[1, 4], shock=99)
    assert offer(correct(scene, 0, seq=2, number=1)) is None
    assert "unconscious" in offer(correct(scene, 0, seq=2, number=2))


def test_any_ball_of_a_blast_shares_in_its_shock():
    scene = duel({"name": "Pump", "caliber": "12 gauge"}, thug=FRAIL)
    fire(scene, attack=HIT, balls=2, location=[ARM, ARM], damage=[5, 2], shock=99)
    correct(scene, 0, number=1, lift=True).then(conditions={"Thug": []})


def test_it_offers_to_lift_a_death_that_the_damage_led_to_and_no_other():
    scene = hurt(duel(thug=FRAIL, live=True), 12).when("end_round", rounds=2)
    assert "dead" in offer(correct(scene, 1, seq=2))
    scene = hurt(duel(thug=FRAIL, live=True), 2).when("adjust", who="Thug", add=["dead"])
    assert offer(correct(scene, 1, seq=2)) is None


def test_a_wound_corrected_up_from_nothing_can_be_treated():
    scene = correct(hurt(duel(), 0), 2)
    act(scene, "first_aid", check=1, heal=3).then(hp={"Thug": 500})
    assert scene.events("heal")[0]["amount"] == 2


def test_damage_that_was_undone_or_whose_target_has_left_cannot_be_corrected():
    assert "not part of the fight" in hurt(duel(), 3).when("undo").refuses("correct", seq=2, amount=1)
    assert "has left" in hurt(duel(), 3).when("leave", who="Thug").refuses("correct", seq=2, amount=1)


def test_a_correction_never_heals_past_the_maximum():
    scene = hurt(duel(), 5).when("adjust", who="Thug", hp=4)
    correct(scene, 0, seq=2).then(hp={"Thug": 500})


def test_what_first_aid_has_healed_is_not_healed_again():
    scene = act(hurt(hurt(duel(), 10), 5), "first_aid", check=1, heal=3).then(hp={"Thug": 488})
    correct(scene, 4, seq=3).then(hp={"Thug": 489})
    correct(scene, 0, seq=3).then(hp={"Thug": 490})
    correct(scene, 5, seq=3).then(hp={"Thug": 488})
    correct(scene, 1, seq=2).then(hp={"Thug": 497})


def test_a_wound_that_has_healed_in_any_way_gives_nothing_to_a_later_one():
    scene = hurt(hurt(duel(), 5).when("adjust", who="Thug", hp=4), 6).then(hp={"Thug": 493})
    correct(scene, 0, seq=2).then(hp={"Thug": 494})
    correct(scene, 5, seq=2).then(hp={"Thug": 493})
    correct(scene, 0, seq=4).then(hp={"Thug": 499})


def test_the_healing_of_a_blast_counts_against_all_its_balls_together():
    scene = hurt(duel({"name": "Pump", "caliber": "12 gauge"}), 20)
    fire(scene, attack=HIT, balls=2, location=[ARM, ARM], damage=[2, 2])
    act(scene, "first_aid", check=1, heal=3, force=True).then(hp={"Thug": 479})
    correct(scene, 0, seq=3, number=1).then(hp={"Thug": 480})
    correct(scene, 0, seq=3, number=2).then(hp={"Thug": 480})


def test_a_healing_counts_however_many_have_followed_it():
    scene = hurt(duel(), 10).when("adjust", who="Thug", hp=10)
    for _ in range(60):
        scene.when("adjust", who="Thug", hp=-2).when("adjust", who="Thug", hp=1)
    correct(scene, 0, seq=2).then(hp={"Thug": 440})
