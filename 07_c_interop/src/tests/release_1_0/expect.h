#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(claim) \
  ((claim) ? (void)0 : (printf("%s:%d: not true: %s\n", __FILE__, __LINE__, #claim), exit(1)))

#endif
