from shop import greet

greet.hello("world")
