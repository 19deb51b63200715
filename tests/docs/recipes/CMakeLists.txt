wile_test(recipes_charts charts.c LINK wile::testing)
wile_test(recipes_game game.c LINK wile::testing)
wile_test(recipes_squad squad.c LINK wile::testing wile::text)
