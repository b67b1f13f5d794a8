#pragma once

void usleep(unsigned long microseconds);
