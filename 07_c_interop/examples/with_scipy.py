"""One seed serves gpurand, SciPy, pandas and scikit-learn."""

# [others]
import numpy as np
import pandas as pd
from scipy import stats
from sklearn.model_selection import train_test_split

import gpurand

g = gpurand.Generator(1234)
table = pd.DataFrame({"height": g.normal(170, 10, size=100)})

table["error"] = stats.t(df=5).rvs(100, random_state=g.numpy())
table["wait"] = g.numpy().weibull(1.5, 100)  # a method that only NumPy has
some = table.sample(50, random_state=g.numpy())

# scikit-learn takes only NumPy's older class, which can wrap the same generator.
older = np.random.RandomState(g.numpy().bit_generator)
train, test = train_test_split(some, test_size=0.2, random_state=older)
print(len(train), len(test), g.next_stream)
# [/others]
