"""Every write to a class. What a lesson's facts and work mean is up to crapsgame.classroom."""
