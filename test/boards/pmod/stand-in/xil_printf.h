#pragma once

void xil_printf(const char *format, ...);
